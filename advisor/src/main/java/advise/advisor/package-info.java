/**
 * From a profile to findings. {@link advise.advisor.Advisor} is the way in. Each rule looks at one aspect of an
 * {@code ObservedLoop} and writes what it finds into {@code Notes}, from which the verdict follows. A rule that is
 * unsure blocks.
 */
package advise.advisor;
