package dev.heddle.provider.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.process.Capture;
import dev.heddle.provider.Arg;
import dev.heddle.provider.Args;
import dev.heddle.provider.Instance;
import dev.heddle.value.BadArgument;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The HTTP client that every provider shares. */
public final class Web implements Instance {
    static final double DEFAULT_LIMIT_SECONDS = 30;
    static final Arg BASE_URL = Arg.text("baseUrl", "What a path is joined to.").or("apiBase");
    static final Arg HEADERS = Arg.of("headers", Arg.Form.MAP, "Request headers.");
    static final Arg EXPECT_STATUS =
            Arg.of("expectStatus", Arg.Form.LIST, "Statuses of 400 or more that are not errors.");

    private static final int MAX_REDIRECTS = 10;
    private static final int MAX_QUOTED = 500;
    private static final Pattern ORIGIN = Pattern.compile("[A-Za-z]+://[^/?#]*");
    private static final Pattern UNDERSCORED = Pattern.compile("([\\w.-]+)(:[0-9]{1,5})?");
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final Pattern NOT_IN_A_URL =
            Pattern.compile("[^A-Za-z0-9\\-._~:/?#@!$&'()*+,;=%]|%(?![0-9A-Fa-f]{2})");

    /** Header names compare without case. */
    public record Request(
            String method,
            URI uri,
            NavigableMap<String, String> headers,
            @Nullable String body) {
        public static NavigableMap<String, String> noHeaders() {
            return new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        }
    }

    public record Reply(int status, String contentType, String body, long bytes) {}

    final Args config;
    private @Nullable HttpClient client;
    private boolean warm;

    /** With no base URL. */
    public Web() {
        this.config = new Args(Values.object());
    }

    Web(Args config) throws StepFailure {
        this.config = config;
        if (!config.text("baseUrl", "").isEmpty()) {
            uri("");
        }
    }

    public URI uri(String reference) throws StepFailure {
        String base = config.text("baseUrl", "");
        String url = reference;
        if (!reference.startsWith("http://") && !reference.startsWith("https://")) {
            if (base.isEmpty()) {
                throw new BadArgument("`" + reference + "` is not a whole URL, and the provider has no `baseUrl`");
            }
            url = reference.isEmpty() ? base : base.replaceFirst("/+$", "") + "/" + reference.replaceFirst("^/+", "");
        }
        try {
            URI uri = new URI(escaped(url));
            if (uri.getRawAuthority() != null
                    && (uri.getHost() != null
                            || UNDERSCORED.matcher(uri.getRawAuthority()).matches())
                    && ("http".equals(uri.getScheme()) || "https".equals(uri.getScheme()))) {
                return uri;
            }
        } catch (URISyntaxException e) {
            // Reported below, in the same words as any other bad URL.
        }
        throw new BadArgument("`" + url + "` is not an http or https URL");
    }

    /** Escapes what people leave unescaped after the host; the host itself may need brackets. */
    private static String escaped(String url) {
        Matcher origin = ORIGIN.matcher(url);
        int rest = origin.lookingAt() ? origin.end() : 0;
        return url.substring(0, rest)
                + NOT_IN_A_URL
                        .matcher(url.substring(rest))
                        .replaceAll(odd -> URLEncoder.encode(odd.group(), UTF_8).replace("+", "%20"));
    }

    /** Why a reply is a failure. Of a whole page only the start is quoted. */
    static String answered(String method, URI uri, Reply reply, String detail) {
        String brief = detail.length() > MAX_QUOTED ? detail.substring(0, MAX_QUOTED) + "…" : detail;
        return (method + " " + uri + " answered " + reply.status() + " " + brief).strip();
    }

    static String basic(String credentials) {
        return "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8));
    }

    static boolean isError(Reply reply, List<JsonNode> expected) {
        return reply.status() >= 400
                && expected.stream().noneMatch(status -> Values.eq(status, Values.of(reply.status())));
    }

    public Reply send(Request first) throws StepFailure, InterruptedException {
        Request request = first;
        try {
            for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
                HttpResponse<InputStream> response =
                        client().send(built(request), HttpResponse.BodyHandlers.ofInputStream());
                Capture body = new Capture();
                long bytes;
                try (InputStream in = response.body()) {
                    bytes = in.transferTo(body);
                }
                Optional<String> location = response.headers().firstValue("Location");
                if (location.isEmpty() || !REDIRECTS.contains(response.statusCode())) {
                    return new Reply(
                            response.statusCode(),
                            response.headers().firstValue("Content-Type").orElse(""),
                            body.text(),
                            bytes);
                }
                request = redirected(request, response.statusCode(), location.get());
            }
            throw new StepFailure(first.method() + " " + first.uri() + ": more than " + MAX_REDIRECTS + " redirects");
        } catch (IOException | IllegalArgumentException e) {
            throw new StepFailure(request.method() + " " + request.uri() + ": " + reason(e));
        }
    }

    private static HttpRequest built(Request request) throws UnknownHostException {
        HttpRequest.Builder builder = addressed(request.uri())
                .method(
                        request.method(),
                        request.body() == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(request.body()));
        if (request.uri().getUserInfo() != null) {
            builder.setHeader("Authorization", basic(request.uri().getUserInfo()));
        }
        request.headers().forEach((name, value) -> {
            if (!StandardCharsets.US_ASCII.newEncoder().canEncode(value)) {
                throw new IllegalArgumentException(
                        "the header " + name + " has characters beyond ASCII, which cannot be sent");
            }
            if (!name.equalsIgnoreCase("Content-Length")) {
                builder.setHeader(name, value);
            }
        });
        return builder.build();
    }

    /** The JDK refuses a host with an underscore, as Compose's names often have, so that one goes by its address. */
    private static HttpRequest.Builder addressed(URI uri) throws UnknownHostException {
        Matcher authority = UNDERSCORED.matcher(String.valueOf(uri.getRawAuthority()));
        if (uri.getHost() != null || !authority.matches()) {
            return HttpRequest.newBuilder(uri);
        }
        String address = InetAddress.getByName(authority.group(1)).getHostAddress();
        String host = address.contains(":") ? "[" + address + "]" : address;
        return HttpRequest.newBuilder(
                        URI.create(uri.toString().replaceFirst(Pattern.quote("//" + authority.group(1)), "//" + host)))
                .setHeader("Host", authority.group());
    }

    private static Request redirected(Request request, int status, String location) {
        URI from = request.uri();
        URI to = (from.getRawPath().isEmpty() ? from.resolve("/") : from)
                .resolve(escaped(location.startsWith("?") ? from.getRawPath() + location : location));
        NavigableMap<String, String> headers = new TreeMap<>(request.headers());
        if (!Objects.equals(to.getRawAuthority(), from.getRawAuthority())) {
            List.of("Authorization", "Cookie", "Host").forEach(headers::remove);
        }
        if (status >= 307 || request.method().equals("HEAD")) {
            return new Request(request.method(), to, headers, request.body());
        }
        headers.remove("Content-Type");
        return new Request("GET", to, headers, null);
    }

    /** The JDK often leaves the message out, or buries it in a cause. */
    public static String reason(Exception failure) {
        String reason = failure.getClass().getSimpleName();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnresolvedAddressException || cause instanceof UnknownHostException) {
                return "the host is unknown";
            }
            if (cause instanceof ConnectException && cause.getMessage() == null) {
                reason = "connection refused";
            } else if (cause.getMessage() != null && !(cause instanceof EOFException && !cause.equals(failure))) {
                reason = cause.getMessage();
            }
        }
        return reason.contains("received no bytes") ? "the connection was closed with no answer" : reason;
    }

    private synchronized HttpClient client() {
        if (client == null) {
            // Read once by the JDK, which otherwise refuses these headers.
            System.getProperties()
                    .putIfAbsent("jdk.httpclient.allowRestrictedHeaders", "host,connection,expect,upgrade");
            // Nor may it try a dropped request again by itself, which would hide the very fault being looked for.
            System.getProperties().putIfAbsent("jdk.httpclient.redirects.retrylimit", "1");
            client =
                    HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        }
        return client;
    }

    /** One exchange with a listener of its own loads the client's code, and sends the system under test nothing. */
    @Override
    public synchronized void warmUp() {
        if (warm) {
            return;
        }
        warm = true;
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Thread.startVirtualThread(() -> {
                try (Socket socket = listener.accept()) {
                    socket.getOutputStream()
                            .write("HTTP/1.1 200 OK\r\nContent-Length: 1\r\nConnection: close\r\n\r\n1"
                                    .getBytes(UTF_8));
                    socket.getInputStream().transferTo(OutputStream.nullOutputStream());
                } catch (IOException e) {
                    // The first real call is then a little slow, and no more.
                }
            });
            URI own = new URI(
                    "http", null, listener.getInetAddress().getHostAddress(), listener.getLocalPort(), "/", null, null);
            send(new Request("GET", own, Request.noHeaders(), null));
        } catch (IOException | URISyntaxException | StepFailure e) {
            // As above.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public synchronized void close() {
        if (client != null) {
            client.shutdownNow();
        }
    }
}
