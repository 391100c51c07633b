/**
 * What training runs observed: reading profile directories, and merging their runs into one {@link
 * advise.profile.Profile}. docs/profile-format.md describes the files.
 */
package advise.profile;
