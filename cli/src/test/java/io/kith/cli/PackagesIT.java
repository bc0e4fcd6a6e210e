package io.kith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What {@code package} made, used as a stranger would use it. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(180)
class PackagesIT {
    private static final String VERSION = System.getProperty("kith.version");
    private static final String AGENT = "../peer-agent/target/published/peer-agent-" + VERSION;

    @TempDir
    Path scratch;

    @Test
    void theArchiveRunsFromAFolderWithASpaceAndHoldsAllThatItsSidecarNames() throws Exception {
        Path home = unpack("target", "kith-" + VERSION);

        assertThat(run(home.resolve("bin/kith").toString(), "--version")).isEqualTo("kith " + VERSION + "\n");
        assertThat(home.resolve("bin/kith.cmd")).exists();
        assertThat(home.resolve("examples/arena/run")).isExecutable();
        try (JarFile sidecar =
                new JarFile(home.resolve("lib/sidecar-" + VERSION + ".jar").toFile())) {
            assertThat(sidecar.getManifest()
                            .getMainAttributes()
                            .getValue("Class-Path")
                            .split(" "))
                    .allMatch(jar -> Files.exists(home.resolve("lib").resolve(jar)));
        }
    }

    @Test
    void theSidecarHostsARoomWithNoJavaInstalledAndExitsWhenItsGameHangsUp() throws Exception {
        Path home = unpack("../sidecar/target", "kith-sidecar-" + VERSION);
        ProcessBuilder start = new ProcessBuilder(home.resolve("bin/kith-agent").toString());
        start.environment().put("JAVA_HOME", "/nowhere");
        Process sidecar = start.redirectErrorStream(true).start();
        String[] ready = sidecar.inputReader(UTF_8).readLine().split(" ", -1);

        try (Socket game = new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(ready[2]))) {
            String host = "\27\0\0\0" + "s\4\0\0\0host" + "i\1\0\0\0\0\0\0\0" + "m\0\0\0\0";
            game.getOutputStream().write((ready[3] + host).getBytes(UTF_8));
            assertThat(new String(game.getInputStream().readNBytes(13), UTF_8)).endsWith("done");
        }

        assertThat(sidecar.waitFor()).isZero();
    }

    @Test
    void thePublishedAgentIsSmallAndHasNoClassThatAGameMightAlsoHave() throws IOException {
        assertThat(Files.size(Path.of(AGENT + ".jar"))).isLessThan(11_900_000);
        assertThat(entries(AGENT + ".jar"))
                .filteredOn(name -> name.endsWith(".class") || name.matches("META-INF/services/.+"))
                .allMatch(name -> name.startsWith("io/kith/") || name.startsWith("META-INF/services/io.kith."));
        assertThat(entries(AGENT + "-sources.jar")).contains("io/kith/agent/Peer.java");
        assertThat(entries(AGENT + "-javadoc.jar")).contains("io/kith/agent/Peer.html");
    }

    private Path unpack(String folder, String name) throws Exception {
        Path into = Files.createDirectory(scratch.resolve("my games"));
        run("tar", "-xzf", folder + "/" + name + ".tar.gz", "-C", into.toString());
        return into.resolve(name);
    }

    private static String run(String... command) throws Exception {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private static List<String> entries(String jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar)) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }
}
