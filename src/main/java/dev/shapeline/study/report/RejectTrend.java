package dev.shapeline.study.report;

import dev.shapeline.core.control.RejectChart;

/** The share of one camera's parts that were turned away, over time, with its control chart. */
final class RejectTrend {
    /** In percent. */
    final Timeline timeline = new Timeline();

    private RejectChart chart = RejectChart.START;

    void add(long time, boolean rejected) {
        chart = chart.next(rejected);
        timeline.add(time, rejected ? 100 : 0, 0, 0, chart.signals());
    }
}
