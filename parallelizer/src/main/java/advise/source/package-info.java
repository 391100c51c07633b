/**
 * The user's C files as text that can be edited byte for byte. A {@link advise.source.Project} holds the files of a
 * profile, {@link advise.source.Code} leads from a unit's syntax tree to their text, and a {@link advise.source.Patch}
 * turns edits into a diff or into files. All text here has one char for each byte, so any encoding survives.
 */
package advise.source;
