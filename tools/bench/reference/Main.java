package reference;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * The usual way to clean postings, which the benchmarks measure Winnow against: a thread pool, two model calls
 * and one transaction a posting. Its settings are system properties; reference_service.py lists them.
 */
public final class Main {
    private Main() {
    }

    public static void main(String[] arguments) throws Exception {
        int threads = Integer.getInteger("threads", 16);
        int batch = Integer.getInteger("batch", 1000);
        int periodSeconds = Integer.getInteger("period", 0);
        System.setProperty("http.maxConnections", Integer.toString(2 * threads));

        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(System.getProperty("jdbc"));
        config.setUsername(System.getenv("DB_USER"));
        config.setPassword(System.getenv("DB_PASSWORD"));
        config.setMaximumPoolSize(threads + 2);
        config.setAutoCommit(false);
        config.setTransactionIsolation(System.getProperty("isolation"));
        HikariDataSource pool = new HikariDataSource(config);

        Database database = new Database(pool);
        Dictionaries dictionaries = database.transaction(Dictionaries::new);
        Model model = new Model(System.getProperty("provider"));
        Ids ids = new Ids();
        Task postings = new Task(new PostingCleaner(database, dictionaries, model, ids), threads, batch);
        Task companies = new Task(new CompanyEnricher(database, dictionaries, model), threads, batch);

        if (periodSeconds == 0) {
            postings.drain();
            companies.drain();
            pool.close();
            System.exit(0);
        }
        ScheduledExecutorService timers = Executors.newScheduledThreadPool(2);
        for (Task task : new Task[] {postings, companies}) {
            every(timers, periodSeconds, task::runOnce);
            every(timers, Integer.getInteger("resetPeriod", 1800), task::resetZombies);
        }
        System.out.println("running");
    }

    private static void every(ScheduledExecutorService timers, int seconds, Callable<Integer> chore) {
        timers.scheduleWithFixedDelay(() -> {
            try {
                chore.call();
            } catch (Exception error) {
                System.err.println("a timed task failed: " + error);
            }
        }, 0, seconds, TimeUnit.SECONDS);
    }
}
