import com.yahoo.labs.samoa.instances.Instance;
import java.io.File;
import java.util.Arrays;
import moa.classifiers.trees.HoeffdingTree;
import moa.core.Utils;
import moa.options.ClassOption;
import moa.options.OptionHandler;
import moa.streams.ArffFileStream;
import moa.streams.InstanceStream;

/**
 * Compares our generators with MOA's, by the majority class fraction and by the accuracy of MOA's
 * Hoeffding Tree. Values are means over seeds, in percent, with their standard errors.
 *
 * <p>Usage: java -cp moa.jar benches/Generators.java target/release/hoeffding-rules
 */
public class Generators {
    static final int ROW_COUNT = 10_000;

    /** Our stream, MOA's, and the number of seeds. The seed replaces each #. */
    static final String[][] GENERATOR_PAIRS = {
        {"sea", "SEAGenerator -b -i #", "4"},
        {"sea:function=4,balance=false", "SEAGenerator -f 4 -i #", "4"},
        {"stagger:function=2,balance=false", "STAGGERGenerator -f 2 -i #", "4"},
        {"agrawal:function=2", "AgrawalGenerator -f 2 -i #", "4"},
        {"agrawal:function=4", "AgrawalGenerator -f 4 -i #", "4"},
        {"agrawal:function=5", "AgrawalGenerator -f 5 -i #", "4"},
        {"agrawal:function=6", "AgrawalGenerator -f 6 -i #", "4"},
        {"agrawal:function=7", "AgrawalGenerator -f 7 -i #", "4"},
        {"agrawal:function=8", "AgrawalGenerator -f 8 -i #", "4"},
        {"agrawal:function=9", "AgrawalGenerator -f 9 -i #", "4"},
        {"agrawal:function=10", "AgrawalGenerator -f 10 -i #", "4"},
        {"led", "LEDGenerator -i #", "4"},
        {"sine:function=1", "SineGenerator -f 1 -i #", "4"},
        {"sine:function=3", "SineGenerator -f 3 -i #", "4"},
        {"hyperplane:plane=#", "HyperplaneGenerator -k 5 -t 0.001 -i #", "10"},
        {"rbf:layout=#", "RandomRBFGenerator -r # -i 10#", "20"},
        {"random-tree:tree=#", "RandomTreeGenerator -c 4 -r # -i 10#", "20"},
    };

    public static void main(String[] args) throws Exception {
        File file = File.createTempFile("stream", ".arff");
        file.deleteOnExit();
        System.out.println("stream\tshare\tMOA's share\taccuracy\tMOA's accuracy");
        for (String[] pair : GENERATOR_PAIRS) {
            int seedCount = Integer.parseInt(pair[2]);
            double[][] ourMetrics = new double[seedCount][], moaMetrics = new double[seedCount][];
            for (int index = 0; index < seedCount; index++) {
                String seed = String.valueOf(index + 1), name = pair[0].replace("#", seed);
                new ProcessBuilder(args[0], "generate", name, "--rows=" + ROW_COUNT, "--seed=" + seed, "--format=arff")
                        .redirectOutput(file).start().waitFor();
                ourMetrics[index] = evaluateStream(new ArffFileStream(file.getPath(), -1));
                String moaSpec = "generators." + pair[1].replace("#", seed);
                moaMetrics[index] = evaluateStream((InstanceStream) ClassOption.cliStringToObject(moaSpec, InstanceStream.class, null));
            }
            System.out.println(String.join("\t", pair[0], formatMean(ourMetrics, 0), formatMean(moaMetrics, 0), formatMean(ourMetrics, 1), formatMean(moaMetrics, 1)));
        }
    }

    /** Returns the majority class fraction and the test-then-train accuracy. */
    static double[] evaluateStream(InstanceStream stream) {
        ((OptionHandler) stream).prepareForUse();
        HoeffdingTree tree = new HoeffdingTree();
        tree.setModelContext(stream.getHeader());
        tree.prepareForUse();
        double[] classCounts = new double[stream.getHeader().numClasses()];
        int correctCount = 0;
        for (int rowIndex = 0; rowIndex < ROW_COUNT; rowIndex++) {
            Instance row = stream.nextInstance().getData();
            classCounts[(int) row.classValue()]++;
            if (Utils.maxIndex(tree.getVotesForInstance(row)) == (int) row.classValue()) correctCount++;
            tree.trainOnInstance(row);
        }
        return new double[] {100.0 * classCounts[Utils.maxIndex(classCounts)] / ROW_COUNT, 100.0 * correctCount / ROW_COUNT};
    }

    static String formatMean(double[][] metrics, int metricIndex) {
        double mean = Arrays.stream(metrics).mapToDouble(values -> values[metricIndex]).average().orElse(0);
        double sumOfSquares = Arrays.stream(metrics).mapToDouble(values -> Math.pow(values[metricIndex] - mean, 2)).sum();
        return String.format("%.1f ± %.1f", mean, Math.sqrt(sumOfSquares / (metrics.length - 1) / metrics.length));
    }
}
