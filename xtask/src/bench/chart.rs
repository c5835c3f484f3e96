//! Draws times as bars on one scale.

use crate::cost::Cost;

pub struct Bar {
    label: &'static str,
    seconds: f64,
    colour: &'static str,
}

impl Bar {
    pub fn floor(label: &'static str, cost: Cost) -> Self {
        Self { label, seconds: cost.seconds, colour: "#9aa3ad" }
    }

    pub fn run(label: &'static str, cost: Cost) -> Self {
        Self { label, seconds: cost.seconds, colour: "#2f6fd0" }
    }
}

pub fn draw(bars: &[Bar]) -> String {
    const ROW: usize = 30;
    let longest = bars.iter().map(|bar| bar.seconds).fold(f64::MIN_POSITIVE, f64::max);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='{}' font-family='sans-serif' font-size='14'>\n\
         <rect width='100%' height='100%' fill='white'/>\n",
        bars.len() * ROW + 14
    );
    for (index, Bar { label, seconds, colour }) in bars.iter().enumerate() {
        let (top, width) = (index * ROW + 12, seconds / longest * 420.0);
        let (line, end) = (top + 15, width + 228.0);
        svg += &format!(
            "<text x='212' y='{line}' text-anchor='end'>{label}</text>\
             <rect x='220' y='{top}' width='{width:.1}' height='20' fill='{colour}'/>\
             <text x='{end:.1}' y='{line}'>{seconds:.2} s</text>\n"
        );
    }
    svg + "</svg>\n"
}
