package dev.heddle.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseUrlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        postgres://me:p%40ss@db:5/shop                       | jdbc:postgresql://db:5/shop     | me | p@ss
        postgresql://me:a@b/c+d@[::1]:5/shop?sslmode=require | jdbc:postgresql://[::1]:5/shop  | me | a@b/c+d
        jdbc:postgresql://a:1,b:2/shop?user=me&password=a@b  | jdbc:postgresql://a:1,b:2/shop  | me | a@b
        jdbc:postgresql:shop?user=me                         | jdbc:postgresql://localhost/shop | me | from-pg
        mysql://me@db/shop                                   | jdbc:mariadb://db/shop          | me | from-my
        jdbc:mysql://db:5/shop?user=me&password=             | jdbc:mariadb://db:5/shop        | me | ''
        jdbc:mariadb://me:123@db/shop                        | jdbc:mariadb://db/shop          | me | 123
        postgres://me:pw@db/shop?ApplicationName=me@laptop   | jdbc:postgresql://db/shop       | me | pw
        postgres://me:12?ab@db/shop                          | jdbc:postgresql://db/shop       | me | 12?ab
        postgres://me:a@b?c@db/shop?sslmode=require          | jdbc:postgresql://db/shop       | me | a@b?c
        """)
    void theLoginIsKeptOutOfTheAddress(String written, String jdbc, String user, String password) throws DatabaseError {
        DatabaseUrl url = DatabaseUrl.of(written, Map.of("PGPASSWORD", "from-pg", "MYSQL_PWD", "from-my"));
        assertThat(url.jdbc()).isEqualTo(jdbc);
        assertThat(url.properties()).containsEntry("user", user).containsEntry("password", password);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hunter2", "jdbc:sqlite:hunter2", "postgres://me:hunter2/shop", "mysql://me:hunter2@db"})
    void aBadOneIsNotQuoted(String written) {
        assertThatThrownBy(() -> DatabaseUrl.of(written, Map.of()))
                .hasMessageContaining("URL")
                .hasMessageNotContaining("hunter2");
    }
}
