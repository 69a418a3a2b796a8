//! Charts, laid out for SVG.
//!
//! Horizontal positions are percentages and vertical ones pixels, so that a chart narrows to fit a
//! phone while its text keeps its size.

use askama::Template;

/// The height of one row of a bar chart.
const ROW: f64 = 42.0;
/// The room for a column chart's legend, and the height of its plot.
const LEGEND: f64 = 44.0;
const PLOT: f64 = 170.0;
/// The share of the width left for a column chart's axis labels.
const GUTTER: f64 = 11.0;

/// A titled drawing.
#[derive(Clone, Default, Template)]
#[template(path = "chart.svg", config = "src/report/askama.toml")]
pub(crate) struct Chart {
    pub(super) title: String,
    height: f64,
    boxes: Vec<Shape>,
    lines: Vec<Shape>,
    labels: Vec<Label>,
    /// Whether it is a file of its own, and so needs a size and a style.
    standalone: bool,
}

#[derive(Clone)]
struct Shape {
    x: [f64; 2],
    y: [f64; 2],
    class: &'static str,
    tip: String,
}

impl Shape {
    fn new(x: [f64; 2], y: [f64; 2], class: &'static str, tip: &str) -> Self {
        let tip = super::printable(tip).into();
        Self { x, y, class, tip }
    }
}

#[derive(Clone)]
struct Label {
    x: f64,
    y: f64,
    /// Pixels to the right of `x`.
    shift: i32,
    class: &'static str,
    text: String,
}

/// One row of a bar chart.
pub(crate) struct Bar {
    pub(crate) label: String,
    /// The figure written beside the label.
    pub(crate) figure: String,
    /// Where the bar starts and ends.
    pub(crate) span: [f64; 2],
    /// The interval of its end, drawn as a whisker.
    pub(crate) interval: Option<[f64; 2]>,
    pub(crate) tone: Tone,
}

impl Bar {
    /// A bar from zero.
    pub(crate) fn new(label: impl Into<String>, value: f64, figure: String, tone: Tone) -> Self {
        Self {
            label: label.into(),
            figure,
            span: [0.0, value],
            interval: None,
            tone,
        }
    }
}

/// Whether something is good news.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Good,
    Bad,
    /// Not settled.
    Open,
    Plain,
}

impl Tone {
    pub(super) fn class(self) -> &'static str {
        match self {
            Self::Good => "good",
            Self::Bad => "bad",
            Self::Open => "open",
            Self::Plain => "plain",
        }
    }
}

impl Chart {
    /// Horizontal bars on one scale, each under its label.
    pub(crate) fn bars(title: impl Into<String>, bars: &[Bar]) -> Self {
        let ends = || {
            bars.iter().flat_map(|bar| {
                bar.span
                    .into_iter()
                    .chain(bar.interval.into_iter().flatten())
            })
        };
        let low = ends().reduce(f64::min).unwrap_or(0.0);
        let high = ends().fold(low + 1e-3, f64::max);
        let x = |value: f64| 100.0 * (value - low) / (high - low);
        let bottom = ROW * bars.len() as f64;
        let mut chart = Self::blank(title.into(), bottom + 24.0);
        for (row, bar) in bars.iter().enumerate() {
            let top = ROW * row as f64;
            let [from, to] = bar.span.map(x);
            // A sliver keeps the smallest bar in sight.
            let left = from.min(to).min(99.7);
            let span = [left, from.max(to).max(left + 0.3)];
            chart.label(0.0, top + 15.0, "start", &bar.label);
            chart.label(100.0, top + 15.0, "end figure", &bar.figure);
            let track = [top + 21.0, top + 35.0];
            chart.rectangle([0.0, 100.0], track, "track", "");
            chart.rectangle(span, track, bar.tone.class(), &bar.figure);
            if let Some(ends) = bar.interval.map(|ends| ends.map(x)) {
                chart.line(ends, [top + 28.0; 2], "whisker");
                for end in ends {
                    chart.line([end; 2], [top + 24.0, top + 32.0], "whisker");
                }
            }
        }
        chart.line([0.0, 100.0], [bottom; 2], "axis");
        for (value, text) in ticks(low, high) {
            let at = x(value);
            let class = match at {
                ..4.0 => "start tick",
                96.0.. => "end tick",
                _ => "middle tick",
            };
            chart.line([at; 2], [bottom, bottom + 4.0], "axis");
            chart.label(at, bottom + 18.0, class, &text);
        }
        chart
    }

    /// Upright columns for the whole numbers from `first` on, with the series side by side.
    pub(crate) fn columns(
        title: impl Into<String>,
        axis: &str,
        first: usize,
        unit: &str,
        series: &[(&str, Tone, Vec<f64>)],
    ) -> Self {
        let values = series.iter().flat_map(|(.., values)| values);
        let high = values.fold(1e-3, |high, &value| value.max(high));
        let groups = series
            .iter()
            .map(|(.., values)| values.len())
            .max()
            .unwrap_or(0);
        let bottom = LEGEND + PLOT;
        let y = |value: f64| bottom - PLOT * value / high;
        let group = (100.0 - GUTTER) / groups.max(1) as f64;
        let column = 0.84 * group / series.len() as f64;
        let mut chart = Self::blank(title.into(), bottom + 40.0);
        for (value, text) in ticks(0.0, high) {
            chart.rectangle([GUTTER, 100.0], [y(value), y(value) + 1.0], "rule", "");
            chart.label(GUTTER - 1.0, y(value) + 4.0, "end tick", &(text + unit));
        }
        for (i, (name, tone, values)) in series.iter().enumerate() {
            let key = GUTTER + (100.0 - GUTTER) / 2.0 * i as f64;
            chart.rectangle([key, key + 2.0], [10.0, 22.0], tone.class(), "");
            chart.label(key + 2.0, 21.0, "start", name).shift = 6;
            for (place, &value) in values.iter().enumerate().filter(|&(_, &value)| value > 0.0) {
                let left = GUTTER + group * (place as f64 + 0.08) + column * i as f64;
                let tip = format!("{axis} {}, {name}: {value:.4}{unit}", first + place);
                let top = y(value).min(bottom - 1.0);
                chart.rectangle([left, left + column], [top, bottom], tone.class(), &tip);
            }
        }
        let every = [1, 2, 5, 10]
            .into_iter()
            .find(|every| groups <= 13 * every)
            .unwrap_or(20);
        for place in (0..groups).filter(|place| (first + place).is_multiple_of(every)) {
            let middle = GUTTER + group * (place as f64 + 0.5);
            chart.label(
                middle.min(98.0),
                bottom + 17.0,
                "middle tick",
                &(first + place).to_string(),
            );
        }
        chart.label(50.0 + GUTTER / 2.0, bottom + 35.0, "middle tick", axis);
        chart
    }

    /// The percentage of deals at each score, from the `lowest` on.
    pub(crate) fn scores(axis: &str, lowest: usize, series: &[(&str, Tone, Vec<f64>)]) -> Self {
        Self::columns("Share of deals at each score", axis, lowest, "%", series)
    }

    /// The chart as an SVG file.
    pub(super) fn file(&self) -> String {
        let mut file = self.clone();
        file.standalone = true;
        format!("{file}\n")
    }

    fn blank(title: String, height: f64) -> Self {
        Self {
            title,
            height,
            ..Self::default()
        }
    }

    fn rectangle(&mut self, x: [f64; 2], y: [f64; 2], class: &'static str, tip: &str) {
        self.boxes.push(Shape::new(x, y, class, tip));
    }

    fn line(&mut self, x: [f64; 2], y: [f64; 2], class: &'static str) {
        self.lines.push(Shape::new(x, y, class, ""));
    }

    fn label(&mut self, x: f64, y: f64, class: &'static str, text: &str) -> &mut Label {
        self.labels.push_mut(Label {
            x,
            y,
            shift: 0,
            class,
            text: super::printable(text).into(),
        })
    }
}

/// Up to six round values from `low` to `high`, each with its text.
fn ticks(low: f64, high: f64) -> impl Iterator<Item = (f64, String)> {
    let least = (high - low) / 5.0;
    let power = 10f64.powf(least.log10().floor());
    let step = [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&step| step >= least)
        .unwrap_or(10.0 * power);
    let digits = (-(step.log10() + 1e-9).floor()).max(0.0) as usize;
    ((low / step - 1e-9).ceil() as i64..=(high / step + 1e-9).floor() as i64)
        .map(move |i| i as f64 * step)
        .map(move |value| (value, format!("{value:.digits$}")))
}
