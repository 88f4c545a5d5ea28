package reference;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.sql.DataSource;

/** Plain JDBC on a pool. */
final class Database {
    interface Body<T> {
        T run(Connection connection) throws SQLException;
    }

    private static final int MAX_DEADLOCKS = 5;

    private final DataSource pool;

    Database(DataSource pool) {
        this.pool = pool;
    }

    /** The pool rolls back what is not committed. */
    <T> T transaction(Body<T> body) throws SQLException {
        for (int deadlocks = 1; ; deadlocks++) {
            try (Connection connection = pool.getConnection()) {
                T result = body.run(connection);
                connection.commit();
                return result;
            } catch (SQLTransactionRollbackException deadlock) {
                if (deadlocks == MAX_DEADLOCKS) {
                    throw deadlock;
                }
            }
        }
    }

    /** Selects rows for update, and marks them in the same transaction. */
    List<Map<String, String>> lock(String select, String update, int count) throws SQLException {
        return transaction(connection -> {
            List<Map<String, String>> rows = query(connection, select + " LIMIT ? FOR UPDATE", count);
            if (!rows.isEmpty()) {
                String ids = rows.stream().map(row -> row.get("id")).collect(Collectors.joining(","));
                update(connection, update + " WHERE id IN (" + ids + ")");
            }
            return rows;
        });
    }

    int update(String sql, Object... values) throws SQLException {
        return transaction(connection -> update(connection, sql, values));
    }

    static int update(Connection connection, String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, values);
            return statement.executeUpdate();
        }
    }

    /** One statement for all the rows of (id, job, other, create_time). */
    static void insertRelations(Connection connection, String into, Ids ids, long job, List<?> others)
            throws SQLException {
        if (others.isEmpty()) {
            return;
        }
        List<Object> values = new ArrayList<>();
        for (Object other : others) {
            Collections.addAll(values, ids.next(), job, other);
        }
        String tuples = String.join(",", Collections.nCopies(others.size(), "(?, ?, ?, NOW())"));
        update(connection, "INSERT INTO " + into + " VALUES " + tuples, values.toArray());
    }

    static List<Map<String, String>> query(Connection connection, String sql, Object... values)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, values);
            ResultSet result = statement.executeQuery();
            ResultSetMetaData columns = result.getMetaData();
            List<Map<String, String>> rows = new ArrayList<>();
            while (result.next()) {
                Map<String, String> row = new HashMap<>();
                for (int column = 1; column <= columns.getColumnCount(); column++) {
                    row.put(columns.getColumnLabel(column), result.getString(column));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    private static void bind(PreparedStatement statement, Object... values) throws SQLException {
        for (int index = 0; index < values.length; index++) {
            statement.setObject(index + 1, values[index]);
        }
    }
}
