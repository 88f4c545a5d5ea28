package reference;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/** Locks rows a batch at a time, and hands them to a thread pool. */
final class Task {
    interface Work {
        List<Map<String, String>> lock(int count) throws SQLException;

        void process(Map<String, String> row) throws SQLException, IOException;

        /** Frees rows that have been in progress for ten minutes, whoever holds them. */
        int resetZombies() throws SQLException;
    }

    private final Work work;
    private final int batch;
    private final ExecutorService threads;
    /** Two batches, so that the pool stays busy while the next is locked. */
    private final Semaphore room;

    Task(Work work, int threadCount, int batch) {
        this.work = work;
        this.batch = batch;
        threads = Executors.newFixedThreadPool(threadCount);
        room = new Semaphore(2 * batch);
    }

    int runOnce() throws SQLException, InterruptedException {
        room.acquire(batch);
        room.release(batch);
        List<Map<String, String>> rows = work.lock(batch);
        room.acquire(rows.size());
        for (Map<String, String> row : rows) {
            threads.execute(() -> process(row));
        }
        return rows.size();
    }

    /** With no timer: batch after batch, until nothing waits and the pool is idle. */
    void drain() throws SQLException, InterruptedException {
        int locked;
        do {
            locked = runOnce();
        } while (locked > 0);
        room.acquire(2 * batch);
        room.release(2 * batch);
    }

    int resetZombies() throws SQLException {
        int freed = work.resetZombies();
        if (freed > 0) {
            System.out.println("reset " + freed + " rows");
        }
        return freed;
    }

    /** A row that fails stays in progress until the reset. */
    private void process(Map<String, String> row) {
        try {
            work.process(row);
        } catch (SQLException | IOException | RuntimeException error) {
            System.err.println("row " + row.get("id") + " failed: " + error);
        } finally {
            room.release();
        }
    }
}
