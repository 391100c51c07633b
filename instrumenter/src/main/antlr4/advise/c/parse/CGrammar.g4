/*
 * Preprocessed C, from C89 to C23, with the extensions of gcc and clang.
 *
 * The compiler has already accepted the text, so the grammar takes more than C wherever that makes it simpler. It is
 * left-factored so that no decision looks more than a few tokens ahead: that keeps SLL prediction right and quick, and
 * keeps lookahead from running past a declaration that changes what an identifier means.
 *
 * The parser never sees attributes, pragmas or __extension__ (see Scanner). The actions, from ScopedParser, track which
 * identifiers are typedef names.
 */
grammar CGrammar;

options { superClass = ScopedParser; }

// Tokens come from Lexer, and the keywords of these types from Spellings.
tokens {
    Identifier, Number, Character, StringLiteral, Directive, Stray,
    StorageClass, Qualifier, BasicType, Inline, Complex, BitInt, Alignas, Alignof, Typeof, TypeofUnqual, StaticAssert,
    Asm, Real, Imag, NamedConstant, Attribute, LeftBracket, RightBracket, LeftBrace, RightBrace, CompoundAssign,
    // These are set later. ClaimedTypedef is a typedef name that can only be a type specifier, and AtomicOf is _Atomic
    // in front of a parenthesis.
    TypedefName, ClaimedTypedef, AtomicOf
}

// Declarations

externalDeclaration
    : {claimTypedef();} (declaration | declared[null] | Asm '(' StringLiteral+ ')' ';' | ';')
    ;

declaration
    : specifiers (declared[$specifiers.ctx] | ';')
    | staticAssertion ';'
    ;

// What follows the specifiers, which an old-style declaration at file scope may lack.
declared[SpecifiersContext shared]
    : declarator {declare($shared, $declarator.ctx);}
      (functionBody[$declarator.ctx] | declaratorEnd (',' nextDeclarator[$shared])* ';')
    ;

nextDeclarator[SpecifiersContext shared]
    : declarator {declare($shared, $declarator.ctx);} declaratorEnd
    ;

declaratorEnd
    : (Asm '(' StringLiteral+ ')')? ('=' initializer)?
    ;

functionBody[DeclaratorContext header]
    : {openFunction($header);} declaration* block {closeScope();}
    ;

staticAssertion
    : StaticAssert '(' operand (',' StringLiteral+)? ')'
    ;

// A typedef name is a specifier only when no other type specifier came before it.
specifiers
    : modifier+ {claimTypedef();} typed?
    | typed
    ;

typed
    : typedefName=(TypedefName | ClaimedTypedef) modifier*
    | typeSpecifier (typeSpecifier | modifier)*
    ;

// _Complex is here because it combines with _Float128 and its kin, which are predeclared typedefs.
modifier
    : StorageClass | Qualifier | Inline | Noreturn | Complex
    | Alignas '(' (typeName | operand) ')'
    ;

typeSpecifier
    : BasicType                                                              # basicSpecifier
    | BitInt '(' operand ')'                                                 # bitIntSpecifier
    | AtomicOf '(' typeName ')'                                              # atomicSpecifier
    | (Typeof | TypeofUnqual) '(' (typeName | expression) ')'                # typeofSpecifier
    | ('struct' | 'union') (name members? | members)                         # structSpecifier
    | 'enum' (name enumBase? enumerators? | enumBase? enumerators)           # enumSpecifier
    ;

// Compilers only warn when the last semicolon is missing.
members
    : LeftBrace (member | staticAssertion)? (';' (member | staticAssertion)?)* RightBrace
    ;

member
    : specifiers (memberDeclarator (',' memberDeclarator)*)?
    ;

memberDeclarator
    : declarator (':' operand)?
    | ':' operand
    ;

enumBase
    : ':' (TypedefName | BasicType+)
    ;

enumerators
    : LeftBrace enumerator (',' enumerator)* ','? RightBrace
    ;

enumerator
    : name ('=' operand)? {declareValue($name.ctx);}
    ;

declarator
    : pointer* (name | '(' declarator ')') suffix*
    ;

// The name is optional. When both readings fit, as in `int (T)`, a parenthesis starts a parameter list.
looseDeclarator
    : pointer* (name | '(' looseDeclarator ')')?? looseSuffix*
    ;

pointer
    : '*' Qualifier*
    ;

suffix
    : looseSuffix
    | '(' Identifier (',' Identifier)* ')'
    ;

looseSuffix
    : LeftBracket (Qualifier | StorageClass)* (star='*' | operand)? RightBracket
    | '(' {openScope();} (parameter (',' parameter)* (',' Ellipsis)? | Ellipsis)? {closeScope();} ')'
    ;

parameter
    : specifiers looseDeclarator {declareParameter($looseDeclarator.ctx);}
    ;

typeName
    : specifiers looseDeclarator
    ;

initializer
    : operand
    | braced
    ;

braced
    : LeftBrace (bracedItem (',' bracedItem)* ','?)? RightBrace
    ;

// A lone number has its own alternative, which spares a large table five nodes for each element.
bracedItem
    : number=Number
    | (designator+ '='? | name ':')? initializer
    ;

designator
    : '.' name
    | LeftBracket operand (Ellipsis operand)? RightBracket
    ;

name
    : Identifier
    | TypedefName
    ;

// Statements

// In a block a label is an item of its own, since C23 lets it precede a declaration or the closing brace.
block
    : LeftBrace {openScope();} localLabels* (label | declaration | statement)* {closeScope();} RightBrace
    ;

localLabels
    : '__label__' name (',' name)* ';'
    ;

label
    : name ':'
    | 'case' operand (Ellipsis operand)? ':'
    | Default ':'
    ;

body
    : label* statement
    ;

statement
    : block                                                                  # blockStatement
    | simple                                                                 # simpleStatement
    | 'if' '(' expression ')' body ('else' body)?                            # ifStatement
    | 'switch' '(' expression ')' body                                       # switchStatement
    | 'while' open='(' expression close=')' body                             # whileStatement
    | 'do' body keyword='while' open='(' expression close=')' ';'            # doStatement
    | 'for' open='(' {openScope();} (declaration | simple)
      condition=expression? semicolon=';' step=expression? close=')'
      body {closeScope();}                                                   # forStatement
    | 'goto' (name | '*' expression) ';'                                     # gotoStatement
    | 'break' ';'                                                            # breakStatement
    | 'continue' ';'                                                         # continueStatement
    | 'return' expression? ';'                                               # returnStatement
    | Asm (Qualifier | Inline | 'goto')* '(' StringLiteral+ asmSection* ')' ';' # asmStatement
    ;

simple
    : expression? ';'
    ;

// Outputs, inputs, clobbers and labels, in that order.
asmSection
    : ':' (asmItem (',' asmItem)*)?
    ;

asmItem
    : (LeftBracket name RightBracket)? StringLiteral+ ('(' expression ')')?
    | target=name
    ;

// Expressions

expression
    : operand (',' operand)*
    ;

// One left-recursive rule, in order of precedence, is several times quicker than the standard's cascade of rules.
operand
    : cast                                                                   # castOperand
    | operand op=('*' | '/' | '%') operand                                   # binaryOperand
    | operand op=('+' | '-') operand                                         # binaryOperand
    | operand op=('<<' | '>>') operand                                       # binaryOperand
    | operand op=('<' | '>' | '<=' | '>=') operand                           # binaryOperand
    | operand op=('==' | '!=') operand                                       # binaryOperand
    | operand op='&' operand                                                 # binaryOperand
    | operand op='^' operand                                                 # binaryOperand
    | operand op='|' operand                                                 # binaryOperand
    | operand op='&&' operand                                                # binaryOperand
    | operand op='||' operand                                                # binaryOperand
    | <assoc=right> operand '?' expression? ':' operand                      # conditionalOperand
    | <assoc=right> operand op=('=' | CompoundAssign) operand                # assignmentOperand
    ;

cast
    : '(' typeName ')' (literalRest | cast)
    | unary
    ;

// The rest of a compound literal after its type.
literalRest
    : braced postfix*
    ;

unary
    : primary postfix*                                                       # postfixUnary
    | op=('++' | '--' | '&' | '*' | '+' | '-' | '~' | '!' | Real | Imag) cast # prefixUnary
    | op=(Sizeof | Alignof) (open='(' typeName ')' literalRest? | unary)     # sizeofUnary
    | '&&' name                                                              # labelUnary
    ;

postfix
    : LeftBracket expression RightBracket
    | '(' (operand (',' operand)*)? ')'
    | ('.' | '->') name
    | '++'
    | '--'
    ;

primary
    : Identifier                                                             # namePrimary
    | (Number | Character | NamedConstant)                                   # constantPrimary
    | StringLiteral+                                                         # stringPrimary
    | '(' (expression | block) ')'                                           # parenthesizedPrimary
    | '_Generic' '(' operand (',' association)+ ')'                          # genericPrimary
    | '__builtin_choose_expr' '(' operand ',' operand ',' operand ')'        # choosePrimary
    | '__builtin_va_arg' '(' operand ',' typeName ')'                        # vaArgPrimary
    | '__builtin_offsetof' '(' typeName ',' name postfix* ')'                # offsetofPrimary
    | '__builtin_types_compatible_p' '(' typeName ',' typeName ')'           # compatiblePrimary
    | '__builtin_convertvector' '(' operand ',' typeName ')'                 # conversionPrimary
    | '__builtin_bit_cast' '(' typeName ',' operand ')'                      # conversionPrimary
    ;

association
    : (typeName | Default) ':' operand
    ;

// Names for tokens of one spelling

Noreturn   : '_Noreturn' ;
Sizeof     : 'sizeof' ;
Default    : 'default' ;
Extension  : '__extension__' ;
LeftParen  : '(' ;
RightParen : ')' ;
Semicolon  : ';' ;
Comma      : ',' ;
Colon      : ':' ;
Assign     : '=' ;
Ellipsis   : '...' ;
