//! Charts, laid out for SVG.
//!
//! Horizontal positions are percentages and vertical ones pixels, so that a chart narrows to fit a
//! phone while its text keeps its size. Names can be of any length, so they are captions between the
//! strips of the drawing, where a page can wrap them.

use askama::Template;

/// The height of a caption in a file, and that of the strip of one bar.
const CAPTION: f64 = 21.0;
const BAR: f64 = 20.0;
/// The room above a column chart's plot, and the height of the plot.
const HEADROOM: f64 = 16.0;
const PLOT: f64 = 170.0;
/// The share of the width left for a column chart's axis labels.
const GUTTER: f64 = 11.0;

/// A titled drawing.
#[derive(Clone, Default, Template)]
#[template(path = "chart.svg", config = "src/report/askama.toml")]
pub(crate) struct Chart {
    pub(super) title: String,
    strips: Vec<Strip>,
    /// Whether it is a file of its own, and so needs a size and a style.
    standalone: bool,
}

/// A band of a drawing, under its caption if it has one.
#[derive(Clone, Default)]
struct Strip {
    caption: String,
    /// The figure at the end of the caption, and the tone of the swatch before it.
    figure: String,
    swatch: Option<Tone>,
    /// Where it starts in a file.
    top: f64,
    height: f64,
    boxes: Vec<Shape>,
    lines: Vec<Shape>,
    labels: Vec<Label>,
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
        Self::bars_up_to(f64::MIN, title, bars)
    }

    /// The same on a scale that ends at 100.
    pub(crate) fn percentages(title: impl Into<String>, bars: &[Bar]) -> Self {
        Self::bars_up_to(100.0, title, bars)
    }

    fn bars_up_to(least_end: f64, title: impl Into<String>, bars: &[Bar]) -> Self {
        let ends = || {
            bars.iter().flat_map(|bar| {
                bar.span
                    .into_iter()
                    .chain(bar.interval.into_iter().flatten())
            })
        };
        let low = ends().reduce(f64::min).unwrap_or(0.0);
        let high = ends().fold(least_end.max(low + 1e-3), f64::max);
        let x = |value: f64| 100.0 * (value - low) / (high - low);
        let mut chart = Self::blank(title.into());
        for bar in bars {
            let [from, to] = bar.span.map(x);
            // A sliver keeps the smallest bar in sight.
            let left = from.min(to).min(99.7);
            let span = [left, from.max(to).max(left + 0.3)];
            let strip = chart.strip(&bar.label, BAR);
            strip.figure.clone_from(&bar.figure);
            strip.rectangle([0.0, 100.0], [0.0, 14.0], "track", "");
            strip.rectangle(span, [0.0, 14.0], bar.tone.class(), &bar.figure);
            if let Some(ends) = bar.interval.map(|ends| ends.map(x)) {
                strip.line(ends, [7.0; 2], "whisker");
                for end in ends {
                    strip.line([end; 2], [3.0, 11.0], "whisker");
                }
            }
        }
        let axis = chart.strip("", 24.0);
        axis.line([0.0, 100.0], [0.0; 2], "axis");
        for (value, text) in ticks(low, high) {
            let at = x(value);
            let class = match at {
                ..4.0 => "start tick",
                96.0.. => "end tick",
                _ => "middle tick",
            };
            axis.line([at; 2], [0.0, 4.0], "axis");
            axis.label(at, 18.0, class, &text);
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
        let bottom = HEADROOM + PLOT;
        let y = |value: f64| bottom - PLOT * value / high;
        let group = (100.0 - GUTTER) / groups.max(1) as f64;
        let column = 0.84 * group / series.len() as f64;
        let mut chart = Self::blank(title.into());
        for (name, tone, _) in series {
            chart.strip(name, 0.0).swatch = Some(*tone);
        }
        let plot = chart.strip("", bottom + 40.0);
        for (value, text) in ticks(0.0, high) {
            plot.rectangle([GUTTER, 100.0], [y(value), y(value) + 1.0], "rule", "");
            plot.label(GUTTER - 1.0, y(value) + 4.0, "end tick", &(text + unit));
        }
        for (i, (name, tone, values)) in series.iter().enumerate() {
            for (place, &value) in values.iter().enumerate().filter(|&(_, &value)| value > 0.0) {
                let left = GUTTER + group * (place as f64 + 0.08) + column * i as f64;
                let tip = format!("{axis} {}, {name}: {value:.4}{unit}", first + place);
                let top = y(value).min(bottom - 1.0);
                plot.rectangle([left, left + column], [top, bottom], tone.class(), &tip);
            }
        }
        let every = [1, 2, 5, 10]
            .into_iter()
            .find(|every| groups <= 13 * every)
            .unwrap_or(20);
        for place in (0..groups).filter(|place| (first + place).is_multiple_of(every)) {
            let middle = GUTTER + group * (place as f64 + 0.5);
            plot.label(
                middle.min(98.0),
                bottom + 17.0,
                "middle tick",
                &(first + place).to_string(),
            );
        }
        plot.label(50.0 + GUTTER / 2.0, bottom + 35.0, "middle tick", axis);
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

    pub(super) fn captions(&mut self) -> impl Iterator<Item = &mut String> {
        self.strips.iter_mut().map(|strip| &mut strip.caption)
    }

    fn blank(title: String) -> Self {
        Self {
            title,
            ..Self::default()
        }
    }

    fn height(&self) -> f64 {
        self.strips.last().map_or(0.0, |it| it.top + it.height)
    }

    fn strip(&mut self, caption: &str, height: f64) -> &mut Strip {
        let top = self.height() + if caption.is_empty() { 0.0 } else { CAPTION };
        self.strips.push_mut(Strip {
            caption: super::printable(caption).into(),
            top,
            height,
            ..Strip::default()
        })
    }
}

impl Strip {
    fn rectangle(&mut self, x: [f64; 2], y: [f64; 2], class: &'static str, tip: &str) {
        self.boxes.push(Shape::new(x, y, class, tip));
    }

    fn line(&mut self, x: [f64; 2], y: [f64; 2], class: &'static str) {
        self.lines.push(Shape::new(x, y, class, ""));
    }

    fn label(&mut self, x: f64, y: f64, class: &'static str, text: &str) {
        self.labels.push(Label {
            x,
            y,
            class,
            text: super::printable(text).into(),
        });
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
