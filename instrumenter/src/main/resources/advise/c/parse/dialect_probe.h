/* Included in front of the user's file. Each typedef that survives preprocessing tells the parser
   one fact about the compiler and its options, and is harmless in the compiled program. */
#ifndef __ASSEMBLER__

/* Tells this file from the user's headers. */
typedef int __advise_dialect_probe;

/* Turns on the macros of advise.h. */
#define __ADVISE__ 1

#ifdef __clang__
typedef int __advise_dialect_clang;
#if __is_identifier(asm)
typedef int __advise_dialect_no_asm;
#endif
#if __is_identifier(typeof)
typedef int __advise_dialect_no_typeof;
#endif
#if __is_identifier(inline)
typedef int __advise_dialect_no_inline;
#endif
#if !__is_identifier(bool)
typedef int __advise_dialect_c23_keywords;
#endif
#else
#if defined __STRICT_ANSI__
typedef int __advise_dialect_no_asm;
#endif
#if defined __STRICT_ANSI__ && !defined __STDC_VERSION__
typedef int __advise_dialect_no_inline;
#endif
#if defined __STDC_VERSION__ && __STDC_VERSION__ > 201710L && __GNUC__ >= 13
typedef int __advise_dialect_c23_keywords;
#elif defined __STRICT_ANSI__
typedef int __advise_dialect_no_typeof;
#endif
#endif

#if !defined __STDC_VERSION__ || __STDC_VERSION__ < 199901L
typedef int __advise_dialect_c89;
#endif
#ifdef __GNUC_GNU_INLINE__
typedef int __advise_dialect_gnu_inline;
#endif
#ifdef __CHAR_UNSIGNED__
typedef int __advise_dialect_unsigned_char;
#endif

#if !defined __linux__ || !defined __LP64__
typedef int __advise_dialect_foreign_target;
#endif

#endif
