/**
 * Turns the compiler's preprocessed output into the typed tree of {@link advise.c.syntax}.
 *
 * <p>{@link advise.c.parse.CParser} scans the text, then parses one file-scope declaration at a time with the ANTLR
 * grammar and hands it to the binders, which resolve names and compute types. The compiler has already accepted the
 * code, so nothing here checks it; what cannot be understood is set aside, and the rest goes on.
 */
package advise.c.parse;
