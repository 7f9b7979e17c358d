package dev.heddle.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.source.TextFormat.LineEnd;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A file as people save it, read into clean text. */
public record TextFile(String text, TextFormat format) {
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");
    private static final int SNIFFED_BYTES = 512;

    /** The message of the exception is fit to show to a user. */
    public static TextFile read(Path path) throws IOException {
        return decode(bytes(path));
    }

    /** Within the same limit, and with the same messages. */
    public static byte[] bytes(Path path) throws IOException {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new IOException("it is not a regular file");
        }
        byte[] bytes;
        try (InputStream in = Files.newInputStream(path)) {
            bytes = in.readNBytes(Limits.MAX_FILE_BYTES + 1);
        } catch (IOException e) {
            throw new IOException(Disk.reason(e), e);
        }
        if (bytes.length > Limits.MAX_FILE_BYTES) {
            throw new IOException("it is larger than the limit of 10 MiB");
        }
        return bytes;
    }

    public static TextFile decode(byte[] bytes) throws IOException {
        Charset charset = likelyCharset(bytes);
        String stored = strictly(bytes, charset);
        if (stored == null && charset.equals(UTF_8) && !startsWith(bytes, 0xEF, 0xBB, 0xBF)) {
            charset = WINDOWS_1252;
            stored = strictly(bytes, charset);
        }
        if (stored == null || stored.indexOf('\0') >= 0) {
            throw new IOException("it is not text in UTF-8, UTF-16 or Windows-1252");
        }
        boolean marked = stored.startsWith("\uFEFF");
        String text = stored.substring(marked ? 1 : 0).replace("\r\n", "\n").replace('\r', '\n');
        return new TextFile(text, new TextFormat(charset, marked, commonestLineEnd(stored)));
    }

    /** True when the bytes were not Unicode, so that letters beyond ASCII may have been misread. */
    public boolean encodingGuessed() {
        return format.charset().equals(WINDOWS_1252);
    }

    private static Charset likelyCharset(byte[] bytes) {
        if (startsWith(bytes, 0xFF, 0xFE)) {
            return StandardCharsets.UTF_16LE;
        }
        if (startsWith(bytes, 0xFE, 0xFF)) {
            return StandardCharsets.UTF_16BE;
        }
        // Without a mark, UTF-16 gives itself away by the zero half of each ASCII character.
        int sniffed = Math.min(bytes.length, SNIFFED_BYTES);
        int[] zeros = new int[2];
        for (int i = 0; i < sniffed; i++) {
            zeros[i % 2] += bytes[i] == 0 ? 1 : 0;
        }
        if (Math.abs(zeros[0] - zeros[1]) > sniffed / 8) {
            return zeros[1] > zeros[0] ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE;
        }
        return UTF_8;
    }

    private static boolean startsWith(byte[] bytes, int... prefix) {
        return bytes.length >= prefix.length
                && IntStream.range(0, prefix.length).allMatch(i -> bytes[i] == (byte) prefix[i]);
    }

    private static @Nullable String strictly(byte[] bytes, Charset charset) {
        try {
            return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            return null;
        }
    }

    private static LineEnd commonestLineEnd(String stored) {
        int returns = 0;
        int feeds = 0;
        int pairs = 0;
        for (int i = 0; i < stored.length(); i++) {
            char c = stored.charAt(i);
            returns += c == '\r' ? 1 : 0;
            feeds += c == '\n' ? 1 : 0;
            pairs += c == '\n' && i > 0 && stored.charAt(i - 1) == '\r' ? 1 : 0;
        }
        if (pairs > feeds - pairs) {
            return LineEnd.CRLF;
        }
        return returns - pairs > feeds ? LineEnd.CR : LineEnd.LF;
    }
}
