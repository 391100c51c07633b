package advise.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("advise");

    @Test
    void modulesUseOnlyThoseBelowThem() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("cli")
                .definedBy("advise.cli")
                .layer("parallelizer")
                .definedBy("advise.verify..", "advise.annotate..", "advise.parallel..", "advise.source")
                .layer("reports")
                .definedBy("advise.reports..")
                .layer("advisor")
                .definedBy("advise.advisor..", "advise.findings")
                .layer("instrumenter")
                .definedBy("advise.toolchain", "advise.c..", "advise.jvm..")
                .layer("cu-graph")
                .definedBy(
                        "advise.analysis..",
                        "advise.units",
                        "advise.cost",
                        "advise.flow..",
                        "advise.profile..",
                        "advise.library",
                        "advise.model")
                .layer("profiler-runtime")
                .definedBy("advise.runtime")
                .whereLayer("parallelizer")
                .mayOnlyAccessLayers("advisor", "instrumenter", "cu-graph")
                .whereLayer("reports")
                .mayOnlyAccessLayers("advisor", "cu-graph")
                .whereLayer("advisor")
                .mayOnlyAccessLayers("cu-graph")
                .whereLayer("instrumenter")
                .mayOnlyAccessLayers("cu-graph", "profiler-runtime")
                .whereLayer("cu-graph")
                .mayNotAccessAnyLayer()
                .whereLayer("profiler-runtime")
                .mayNotAccessAnyLayer()
                .check(PRODUCT);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("advise.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void theParseTreeGoesNoFurtherThanTheParser() {
        noClasses()
                .that()
                .resideOutsideOfPackage("advise.c.parse..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.antlr..")
                .check(PRODUCT);
    }
}
