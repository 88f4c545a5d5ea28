package reference;

/** Snowflake ids: the time in milliseconds, then a sequence. */
final class Ids {
    private static final long EPOCH_MS = 1_288_834_974_657L;
    private static final int SEQUENCE_BITS = 22;

    private long last;

    synchronized long next() {
        last = Math.max(last + 1, (System.currentTimeMillis() - EPOCH_MS) << SEQUENCE_BITS);
        return last;
    }
}
