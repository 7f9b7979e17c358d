package dev.heddle.provider.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.ClientSetInfoConfig;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import tools.jackson.databind.JsonNode;

/** One connection to Redis, made by its first command. It owns the socket, so that it can be closed from any thread. */
final class RedisLink {
    private final RedisServer server;
    private volatile @Nullable SocketChannel channel;
    private volatile @Nullable Connection connection;

    RedisLink(RedisServer server) {
        this.server = server;
    }

    JsonNode send(List<String> words) throws StepFailure {
        try {
            Connection ready = connection;
            if (ready == null) {
                ready = logIn(connect());
                connection = ready;
            }
            CommandArguments command =
                    new CommandArguments(() -> words.getFirst().getBytes(UTF_8));
            words.stream().skip(1).forEach(word -> command.add(word.getBytes(UTF_8)));
            return value(ready.executeCommand(command));
        } catch (IOException e) {
            close();
            throw new StepFailure("cannot connect to " + server + ": " + Web.reason(e));
        } catch (JedisDataException e) {
            throw new StepFailure(server + " answered " + e.getMessage());
        } catch (JedisException e) {
            close();
            throw new StepFailure(server + " broke off, or is something else: " + Web.reason(e));
        }
    }

    private Socket connect() throws IOException {
        Socket socket = dial(List.of(InetAddress.getAllByName(server.address().host())));
        socket.setTcpNoDelay(true);
        if (!server.tls()) {
            return socket;
        }
        SSLSocket secured = (SSLSocket) ((SSLSocketFactory) SSLSocketFactory.getDefault())
                .createSocket(socket, server.address().host(), server.address().port(), true);
        SSLParameters checked = secured.getSSLParameters();
        checked.setEndpointIdentificationAlgorithm("HTTPS");
        secured.setSSLParameters(checked);
        secured.startHandshake();
        return secured;
    }

    /** The first of a host's addresses that accepts. */
    private Socket dial(List<InetAddress> addresses) throws IOException {
        SocketChannel opened = SocketChannel.open();
        channel = opened;
        try {
            opened.connect(
                    new InetSocketAddress(addresses.getFirst(), server.address().port()));
            return opened.socket();
        } catch (java.net.SocketException e) {
            opened.close();
            if (addresses.size() == 1) {
                throw e;
            }
            return dial(addresses.subList(1, addresses.size()));
        }
    }

    private Connection logIn(Socket socket) {
        // No HELLO and no CLIENT SETINFO: the server gets only what the scenario asks for.
        DefaultJedisClientConfig.Builder config = DefaultJedisClientConfig.builder()
                .serverDefaultProtocol()
                .clientSetInfoConfig(ClientSetInfoConfig.DISABLED)
                .timeoutMillis(0)
                .database(server.db());
        if (!server.password().isEmpty() || !server.username().isEmpty()) {
            config.user(server.username().isEmpty() ? null : server.username()).password(server.password());
        }
        return new Connection(() -> socket, config.build());
    }

    private static JsonNode value(@Nullable Object reply) {
        return switch (reply) {
            case null -> Values.NULL;
            case byte[] bytes -> Values.of(new String(bytes, UTF_8));
            case Long whole -> Values.of(whole.longValue());
            case Number number -> Values.of(number.doubleValue());
            case Boolean truth -> Values.of(truth.booleanValue());
            case List<?> items ->
                Values.list().addAll(items.stream().map(RedisLink::value).toList());
            case Map.Entry<?, ?> pair -> Values.list().add(value(pair.getKey())).add(value(pair.getValue()));
            // One of the replies of an EXEC.
            case JedisDataException error -> throw error;
            default -> Values.of(reply.toString());
        };
    }

    /** Whether it is open and has nothing unread. Nothing is sent to find out. */
    boolean isReady() {
        SocketChannel opened = channel;
        if (opened == null || connection == null) {
            return false;
        }
        try {
            opened.configureBlocking(false);
            int unread = opened.read(ByteBuffer.allocate(1));
            opened.configureBlocking(true);
            return unread == 0;
        } catch (IOException e) {
            return false;
        }
    }

    void close() {
        SocketChannel opened = channel;
        try {
            if (opened != null) {
                opened.close();
            }
        } catch (IOException e) {
            // It is not used again either way.
        }
    }
}
