/** What the agent's jar puts on the boot class path, where every class can call it. It uses nothing but the JDK. */
package advise.jvm.boot;
