use super::axis::{AxisUnit, ChartAxis};
use super::color::ChartColor;
use super::definition::{Chart, ChartPlot};
use super::lifetime_plot::{LifetimeBar, LifetimePlot};
use super::rule_bar_plot::{RuleBar, RuleBarPlot};
use super::series::PlotSeries;
use super::time_series::build_time_series_plot;
use crate::experiment::Setup;
use crate::input::ByteSource;
use crate::report::build_rule_view;
use crate::runner::Runner;

/// Contains a tag, a quoted chart color, an ampersand and a control character.
const MARKUP: &str = "<script>\"#1B2129\"&\u{1}</script>";

fn build_chart(plot: ChartPlot) -> Chart {
    Chart::new("test", MARKUP, "", plot)
}

fn build_line_chart(unit: AxisUnit, values: &[Option<f64>]) -> Chart {
    let points = values.iter().enumerate().map(|(row, &value)| (row as f64, value));
    let series = PlotSeries::new("A", ChartColor::Series(0), points);
    let y_axis = ChartAxis::new("Value", unit, &[]);
    build_chart(ChartPlot::Xy(build_time_series_plot(10, &[], y_axis, [series])))
}

#[test]
fn line_has_gaps_at_undefined_values() {
    let values = [Some(0.1), Some(0.2), None, Some(0.5), Some(0.4), Some(f64::NAN), Some(0.3)];
    let chart = build_line_chart(AxisUnit::Fraction, &values);
    let svg = chart.render_inline(600).svg;
    assert_eq!(svg.matches("stroke=\"var(--series-0)\"").count(), 2);
    // The isolated last point, and the legend's swatch.
    assert_eq!(svg.matches("<circle").count(), 2);
    assert_eq!(
        chart.format_description(),
        "A: lowest 10.0% at row 0, highest 50.0% at row 3, last 30.0% at row 6."
    );
    assert!(chart.to_csv().unwrap().starts_with(b"Series,Row,Value\nA,0,0.1\nA,1,0.2\nA,2,\n"));
}

#[test]
fn renders_extreme_and_non_finite_values() {
    let values =
        [f64::NAN, f64::INFINITY, f64::MAX, f64::MIN, 0.0, 5e-324, 1e-11, 1.0, 1.0 + 1e-15, 1.7e12];
    for unit in [AxisUnit::Fraction, AxisUnit::Number] {
        for pair in values.iter().flat_map(|&first| values.map(|second| [first, second])) {
            let svg = build_line_chart(unit, &pair.map(Some)).render_inline(0).svg;
            assert!(svg.ends_with("</svg>\n") && !svg.contains("NaN"), "{pair:?}");
        }
    }
}

#[test]
fn escapes_user_text() {
    let rule_bar = RuleBar {
        number: 1,
        text: MARKUP.into(),
        color: ChartColor::Class(9),
        coverage: None,
        precision: Some(0.5),
    };
    let lifetime_plot = LifetimePlot {
        x_axis: ChartAxis::from_row_count(10),
        current_row: 10,
        class_names: vec![MARKUP.into()],
        bars: vec![LifetimeBar {
            text: MARKUP.into(),
            class_index: 0,
            start_row: 0,
            end_row: None,
        }],
        annotations: Vec::new(),
    };
    let rule_plot = RuleBarPlot { rules: vec![rule_bar] };
    for chart in [ChartPlot::Rules(rule_plot), ChartPlot::Lifetimes(lifetime_plot)].map(build_chart)
    {
        for svg in [chart.to_svg(), chart.render_inline(900).svg] {
            assert!(svg.contains("&lt;script&gt;&quot;#1B2129&quot;&amp; &lt;/script&gt;"));
            assert!(!svg.contains("<script"));
        }
    }
}

#[test]
fn only_inline_svg_uses_css_variables() {
    let chart = build_line_chart(AxisUnit::Fraction, &[Some(0.1), Some(0.9)]);
    assert!(!chart.render_inline(600).svg.contains("=\"#"));
    assert!(!chart.to_svg().contains("var(--"));
}

#[test]
fn rule_bars_keep_numbers_after_disabled_rule() {
    let sizes = (0..1000).map(|index| index * 37 % 100);
    let rows: String = sizes.map(|size| format!("{size},{}\n", size > 60)).collect();
    let file = ByteSource::new(std::io::Cursor::new(format!("size,is_large\n{rows}"))).unwrap();
    let mut runner: Runner = Runner::new(Setup::default(), Some(file)).unwrap();
    runner.run_to_end();
    let mut view = build_rule_view(runner.get_experiment(), 0).unwrap().unwrap();
    view.rules[0].is_disabled = true;

    let svg = Chart::from_rules(&view).render_inline(900).svg;
    let has_label = |label| svg.lines().any(|line| line == label);
    assert!(has_label("2") && !has_label("1"), "{svg}");
}
