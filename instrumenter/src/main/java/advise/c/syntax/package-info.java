/**
 * The typed syntax tree of one preprocessed C file, starting at {@link advise.c.syntax.TranslationUnit}.
 *
 * <p>Every node knows its tokens, so a rewriter can insert text around it. Names are resolved to symbols and every
 * expression has a type; implicit conversions are not nodes. Nodes are records with deep equality, so use them as keys
 * of an {@link java.util.IdentityHashMap}.
 */
package advise.c.syntax;
