package dev.heddle.app;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;

/** Gives a jar's Java 5 classes, such as picocli's, the stack maps without which an AOT cache leaves them out. */
public final class OldClasses {
    private OldClasses() {}

    public static void main(String[] args) throws IOException {
        upgrade(Path.of(args[0]));
    }

    /** The jar is replaced whole or not at all. */
    static void upgrade(Path jar) throws IOException {
        Path copy = Files.copy(jar, Path.of(jar + ".new"), StandardCopyOption.REPLACE_EXISTING);
        try (URLClassLoader original = new URLClassLoader(new URL[] {jar.toUri().toURL()});
                var entries = FileSystems.newFileSystem(copy);
                Stream<Path> walk = Files.walk(entries.getPath("/"))) {
            ClassFile files = ClassFile.of(
                    ClassFile.ClassHierarchyResolverOption.of(ClassHierarchyResolver.ofResourceParsing(original)),
                    ClassFile.StackMapsOption.GENERATE_STACK_MAPS);
            ClassTransform upgrade = ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
                    .andThen((builder, element) -> builder.with(
                            element instanceof ClassFileVersion
                                    ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0)
                                    : element));
            for (Path entry :
                    walk.filter(path -> path.toString().endsWith(".class")).toList()) {
                ClassModel model = files.parse(entry);
                if (model.majorVersion() < ClassFile.JAVA_6_VERSION) {
                    Files.write(entry, files.transformClass(model, upgrade));
                }
            }
        }
        Files.move(copy, jar, StandardCopyOption.ATOMIC_MOVE);
    }
}
