//! Assembles the sections of the report into a document.

use super::markup::{render_element, render_section, render_text_element};
use super::sections::{
    render_charts, render_comparison, render_headline, render_introduction, render_rules,
    render_setup, render_warnings,
};
use crate::error::Result;
use crate::experiment::Experiment;
use crate::render::chart::Chart;
use crate::report::{build_report, build_rule_view};

const STYLESHEET: &str = include_str!("report.css");
/// Defense in depth: markup that escaping missed could neither run scripts nor load resources.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
const FOOTER_TEXT: &str = concat!(
    "Made with Hoeffding Rules ",
    env!("CARGO_PKG_VERSION"),
    ". This report holds no rows of the data."
);

/// Renders the report on the learner at `learner_index`. `stream_name` names data that came from no file.
pub fn render_report(
    experiment: &Experiment,
    learner_index: usize,
    stream_name: &str,
) -> Result<String> {
    // This call validates `learner_index`.
    let rules = build_rule_view(experiment, learner_index)?;
    let report = build_report(experiment);
    // The lifetime chart is omitted, because it names rules that the user has not seen or has disabled.
    let charts = Chart::build_metric_charts(&report);
    let source_names = &experiment.context.source_names;
    let source_name =
        if source_names.is_empty() { stream_name.into() } else { source_names.join(", ") };
    let learner = &report.learners[learner_index];
    let title = format!("Rules for “{}”", report.target);
    let body = [
        render_text_element("h1", &title),
        render_introduction(&report, learner, &source_name),
        render_section("How well they do", &render_headline(&report, learner)),
        render_section("Before you rely on them", &render_warnings(&report)),
        render_section("The rules", &rules.as_ref().map_or_default(render_rules)),
        render_section("Beside other learners", &render_comparison(&report)),
        render_section("Charts", &render_charts(&charts)),
        render_section("Setup", &render_setup(&report, &experiment.context.setup)),
        render_text_element("footer", FOOTER_TEXT),
    ];
    Ok(format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{CONTENT_SECURITY_POLICY}\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n{}{}{}</html>\n",
        render_text_element("title", &title),
        render_element("style", STYLESHEET),
        render_element("main", &body.concat()),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::experiment::Setup;
    use crate::input::ByteSource;
    use crate::report::build_headline;
    use crate::runner::Runner;

    /// Runs one learner on a file with markup in its names, and `secret` in cells that no rule uses.
    fn run_on_file_with_markup() -> Runner {
        let mut csv = String::from("id,<i>calls,note,<b>outcome\n");
        for row in 0..2000 {
            let call_count = row * 7 % 12;
            let calls = if row == 1500 { "secret cell".into() } else { call_count.to_string() };
            let note = if row == 9 { "SECRET note" } else { "secret note" };
            let outcome = if call_count > 6 { "<script>leaves" } else { "stays" };
            csv += &format!("secret{row},{calls},{note},{outcome}\n");
        }
        let mut setup = Setup::default();
        setup.file.numeric.push("<i>calls".into());
        setup.learners.truncate(1);
        let file = ByteSource::new(std::io::Cursor::new(csv)).unwrap();
        let mut runner: Runner = Runner::new(setup, Some(file)).unwrap();
        runner.run_to_end();
        runner
    }

    #[test]
    fn omits_cells_and_escapes_user_markup() {
        let html = render_report(run_on_file_with_markup().get_experiment(), 0, "<u>.csv").unwrap();
        for expected in ["&lt;i&gt;calls", "&lt;script&gt;leaves", "line 1502", "<svg"] {
            assert!(html.contains(expected), "{expected}");
        }
        for forbidden in ["secret", "<i>", "<b>outcome", "<script", "<u>"] {
            assert!(!html.to_lowercase().contains(forbidden), "{forbidden}");
        }
    }

    #[test]
    fn displays_every_headline_item() {
        let runner = run_on_file_with_markup();
        let html = render_report(runner.get_experiment(), 0, "calls.csv").unwrap();
        let report = build_report(runner.get_experiment());
        for item in build_headline(&report, &report.learners[0]).items {
            let (label, value, detail) = (item.label, item.value, item.detail);
            let expected = format!("<dt>{label}</dt>\n<dd>{value}</dd>\n<dd>{detail}</dd>");
            assert!(html.contains(&expected), "{expected}");
        }
    }
}
