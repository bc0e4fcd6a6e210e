package io.kith.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModuleArrowsTest {
    private static final JavaClasses KITH = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/protocol/rpc/"))
            .importPackages("io.kith");

    @ParameterizedTest(name = "{0} uses only {1}")
    @CsvSource(textBlock = """
                    protocol,  protocol
                    agent,     protocol
                    sidecar,   protocol agent
                    service,   protocol
                    social,    protocol service
                    ledger,    protocol service
                    tracker,   protocol service
                    gateway,   protocol service
                    simulator, protocol agent social ledger tracker gateway
                    """)
    void aModuleUsesOnlyThoseBelowIt(String module, String allowed) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(module))
                .should()
                .dependOnClassesThat(
                        resideInAPackage("io.kith..").and(not(resideInAnyPackage(packages(module + " " + allowed)))))
                .allowEmptyShould(true)
                .check(KITH);
    }

    @Test
    void whatAGameEmbedsAndTheSimulatorHaveNoSpring() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("protocol agent sidecar simulator"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "jakarta..")
                .check(KITH);
    }

    private static String[] packages(String modules) {
        return Arrays.stream(modules.split(" "))
                .map(name -> "io.kith." + name + "..")
                .toArray(String[]::new);
    }
}
