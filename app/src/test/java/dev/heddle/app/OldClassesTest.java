package dev.heddle.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class OldClassesTest {
    @Test
    void everyClassOfPicocliIsUpgradedAndStillVerifies(@TempDir Path folder) throws Exception {
        Path original = Path.of(CommandLine.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Path jar = Files.copy(original, folder.resolve("picocli.jar"));

        OldClasses.upgrade(jar);

        try (var entries = FileSystems.newFileSystem(jar);
                Stream<Path> walk = Files.walk(entries.getPath("picocli"));
                URLClassLoader loader =
                        new URLClassLoader(new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
            assertThat(walk.filter(path -> path.toString().endsWith(".class")))
                    .isNotEmpty()
                    .allSatisfy(entry -> {
                        ClassModel model = ClassFile.of().parse(entry);
                        assertThat(model.majorVersion()).isEqualTo(ClassFile.JAVA_8_VERSION);
                        Class.forName(model.thisClass().asInternalName().replace('/', '.'), true, loader);
                    });
        }
    }
}
