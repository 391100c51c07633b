/** What a class file says, before any of it is traced: its place among other classes, its blocks, loops and variables. */
package advise.jvm.bytecode;
