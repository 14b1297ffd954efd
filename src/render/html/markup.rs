//! HTML elements. A parameter named `markup` is inserted unchanged, and all other text is escaped.

use quick_xml::escape::escape;

pub fn render_element(tag: &str, markup: &str) -> String {
    format!("<{tag}>{markup}</{tag}>\n")
}

pub fn render_text_element(tag: &str, text: &str) -> String {
    render_element(tag, &escape(text))
}

pub fn render_paragraph(text: &str) -> String {
    render_text_element("p", text)
}

/// Renders `markup` under `heading`, or nothing if `markup` is empty.
pub fn render_section(heading: &str, markup: &str) -> String {
    if markup.is_empty() {
        return String::new();
    }
    render_element("section", &(render_text_element("h2", heading) + markup))
}

/// Renders the image `markup` with `description` as its text alternative.
pub fn render_figure(description: &str, markup: &str) -> String {
    format!("<figure role=\"img\" aria-label=\"{}\">{markup}</figure>\n", escape(description))
}

/// Renders a table. The columns after the first `text_column_count` are aligned as numbers.
pub fn render_table(
    header: &[&str],
    text_column_count: usize,
    rows: impl Iterator<Item = Vec<String>>,
) -> String {
    let head = render_element("thead", &render_table_row("th", header, text_column_count));
    let rows: String =
        rows.map(|cells| render_table_row("td", &cells, text_column_count)).collect();
    render_element("table", &(head + &render_element("tbody", &rows)))
}

fn render_table_row(tag: &str, cells: &[impl AsRef<str>], text_column_count: usize) -> String {
    let cells = cells.iter().enumerate().map(|(column_index, text)| {
        let attributes = if column_index < text_column_count { "" } else { " class=\"number\"" };
        format!("<{tag}{attributes}>{}</{tag}>", escape(text.as_ref()))
    });
    render_element("tr", &cells.collect::<String>())
}

/// Renders a `<dl>` in which each term has `N` descriptions.
pub fn render_definition_list<'a, const N: usize>(
    class_name: &str,
    entries: impl Iterator<Item = (&'a str, [String; N])>,
) -> String {
    let entries = entries.map(|(term, descriptions)| {
        let descriptions = descriptions.map(|text| render_text_element("dd", &text)).concat();
        render_element("div", &(render_text_element("dt", term) + &descriptions))
    });
    format!("<dl class=\"{class_name}\">{}</dl>\n", entries.collect::<String>())
}
