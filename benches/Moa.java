import com.yahoo.labs.samoa.instances.Instance;
import com.yahoo.labs.samoa.instances.InstancesHeader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import moa.classifiers.Classifier;
import moa.core.Utils;
import moa.options.ClassOption;
import moa.streams.ArffFileStream;

/**
 * Times one MOA learner, test-then-train, on rows that are already in memory. It runs for three
 * seconds and at least two passes, so that the JVM is warm, and prints the fastest pass as JSON.
 *
 * <p>Usage: java -cp moa.jar Moa.java FILE.arff LEARNER [MAX_ROWS]
 */
public class Moa {
    record Pass(double seconds, int correctCount, Classifier learner) {}

    public static void main(String[] args) throws Exception {
        var stream = new ArffFileStream(args[0], -1);
        stream.prepareForUse();
        long maxRowCount = args.length > 2 ? Long.parseLong(args[2]) : Long.MAX_VALUE;
        var rows = new ArrayList<Instance>();
        while (rows.size() < maxRowCount && stream.hasMoreInstances()) {
            rows.add(stream.nextInstance().getData());
        }

        long deadline = System.nanoTime() + 3_000_000_000L;
        Pass fastest = runPass(args[1], stream.getHeader(), rows);
        do {
            Pass next = runPass(args[1], stream.getHeader(), rows);
            fastest = next.seconds < fastest.seconds ? next : fastest;
        } while (System.nanoTime() < deadline);

        double leafCount = Arrays.stream(fastest.learner.getModelMeasurements())
                .filter(measurement -> measurement.getName().equals("tree size (leaves)"))
                .mapToDouble(measurement -> measurement.getValue())
                .sum();
        System.out.printf(Locale.ROOT, "{\"accuracy\": %f, \"rules\": %.0f, \"speed\": %f}%n",
                (double) fastest.correctCount / rows.size(), leafCount, rows.size() / fastest.seconds);
    }

    static Pass runPass(String learnerSpec, InstancesHeader header, List<Instance> rows) throws Exception {
        var learner = (Classifier) ClassOption.cliStringToObject(learnerSpec, Classifier.class, null);
        learner.setModelContext(header);
        learner.prepareForUse();
        int correctCount = 0;
        long start = System.nanoTime();
        for (Instance row : rows) {
            correctCount += Utils.maxIndex(learner.getVotesForInstance(row)) == row.classValue() ? 1 : 0;
            learner.trainOnInstance(row);
        }
        return new Pass((System.nanoTime() - start) / 1e9, correctCount, learner);
    }
}
