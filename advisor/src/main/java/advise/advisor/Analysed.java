package advise.advisor;

import advise.analysis.StaticProgram;
import advise.findings.Findings;
import java.util.function.Supplier;

/** Findings, and the static analysis behind their proofs: the one that trusts no annotation. */
public record Analysed(Findings findings, Supplier<StaticProgram> statics) {}
