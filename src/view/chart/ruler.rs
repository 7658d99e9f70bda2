//! Lays an axis over a run of cells, so that round values fall on cells at even distances.

use crate::course::lab::{Axis, Scale, Unit};
use crate::text::human;

/// Where an axis's values fall. Cell 0 is the low end, and a whole position is a cell's centre.
pub struct Ruler {
    scale: Scale,
    /// The position of the value 0, or of 1 on a log scale.
    origin: f64,
    /// Cells for each unit, or for each decade on a log scale.
    stretch: f64,
    pub ticks: Vec<Tick>,
}

pub struct Tick {
    pub cell: i32,
    pub label: String,
}

/// How many cells apart ticks must be, and how many look best.
#[derive(Clone, Copy)]
pub struct Spacing {
    least: f64,
    best: f64,
}

impl Spacing {
    pub const ROWS: Self = Self {
        least: 1.0,
        best: 2.5,
    };
    pub const BARS: Self = Self {
        least: 3.0,
        best: 10.0,
    };

    /// Along the bottom of a plot, with room for the label of a very small rate.
    pub fn columns(axis: &Axis) -> Self {
        let lowest = label(axis, 10f64.powf(axis.min.log10().ceil()));
        Self {
            least: (lowest.len() as f64 + 3.0).max(7.0),
            best: 12.0,
        }
    }
}

impl Ruler {
    /// The ruler that best trades filling `cells` against well-spaced ticks.
    pub fn new(axis: &Axis, cells: i32, spacing: Spacing) -> Self {
        let last = f64::from(cells.max(2) - 1);
        let (low, high) = (flatten(axis.scale, axis.min), flatten(axis.scale, axis.max));
        let candidate = |step: f64| {
            // The low end gives up part of a cell to put the ticks on whole ones.
            let fits =
                |gap: &f64| high * gap / step - (low * gap / step + SLACK).floor() <= last + SLACK;
            let widest = ((last + 2.0 * SLACK) * step / (high - low)).floor();
            let gaps = (0..8).map(|less| widest - f64::from(less));
            let gap = gaps.take_while(|gap| *gap >= spacing.least).find(fits)?;
            let mut ruler = Self {
                scale: axis.scale,
                origin: -(low * gap / step + SLACK).floor(),
                stretch: gap / step,
                ticks: Vec::new(),
            };
            ruler.ticks = ruler.round_ticks(axis, step, last, spacing);
            let filled = ((high - low) * ruler.stretch / last).min(1.0);
            let too_few = 3usize.saturating_sub(ruler.ticks.len()) as f64;
            let skipped_decades = if axis.scale == Scale::Log {
                step - 1.0
            } else {
                0.0
            };
            let crowding = (gap / spacing.best).ln().powi(2);
            let score = filled - 0.2 * crowding - 0.3 * too_few - 0.1 * skipped_decades;
            Some((score, ruler))
        };
        let candidates = steps(axis).into_iter().filter_map(candidate);
        let best = candidates.max_by(|one, other| one.0.total_cmp(&other.0));
        best.map_or_else(
            || Self {
                scale: axis.scale,
                origin: -low * last / (high - low),
                stretch: last / (high - low),
                ticks: Vec::new(),
            },
            |(_, ruler)| ruler,
        )
    }

    /// The position of a value, in cells.
    pub fn position(&self, value: f64) -> f64 {
        self.origin + flatten(self.scale, value) * self.stretch
    }

    /// The cell that holds a value. Values far off either end stop at a cell that is still off it.
    pub fn cell(&self, value: f64) -> i32 {
        self.position(value).round().clamp(-1.0, u16::MAX.into()) as i32
    }

    fn round_ticks(&self, axis: &Axis, step: f64, last: f64, spacing: Spacing) -> Vec<Tick> {
        let index_at = |position: f64| ((position - self.origin) / self.stretch / step) as i32;
        let few_decades = step == 1.0 && axis.max / axis.min < 1e4;
        let roomy = |share: f64| few_decades && self.stretch * share >= spacing.least * 1.5;
        let multiples: &[f64] = match self.scale {
            Scale::Log if roomy(2f64.log10()) => &[1.0, 2.0, 5.0],
            Scale::Log if roomy(3f64.log10()) => &[1.0, 3.0],
            _ => &[1.0],
        };
        let value = |index: i32| match self.scale {
            Scale::Linear => f64::from(index) * step,
            Scale::Log => 10f64.powi(index * step as i32),
        };
        (index_at(0.0) - 1..=index_at(last) + 1)
            .flat_map(|index| multiples.iter().map(move |times| times * value(index)))
            .filter(|&value| axis.unit != Unit::Rate || value <= 1.0 + 1e-9)
            .map(|value| Tick {
                cell: self.cell(value),
                label: label(axis, value),
            })
            .filter(|tick| (0..=last as i32).contains(&tick.cell))
            .collect()
    }
}

/// How far past the centre of the end cell an axis may reach, and still be within it.
const SLACK: f64 = 0.375;

fn label(axis: &Axis, value: f64) -> String {
    match (axis.unit, axis.scale) {
        // An axis has one notation, so if its least rate is too long as a percentage, all are.
        (Unit::Rate, Scale::Log) if axis.min < 2e-8 => format!("{value:.0e}"),
        (Unit::Rate, _) => human::percent(value),
        _ => human::compact(value),
    }
}

fn flatten(scale: Scale, value: f64) -> f64 {
    match scale {
        Scale::Linear => value,
        Scale::Log => value.log10(),
    }
}

/// The round distances between ticks that are worth trying; on a log scale, in decades.
fn steps(axis: &Axis) -> Vec<f64> {
    if axis.scale == Scale::Log {
        return vec![1.0, 2.0, 3.0, 4.0];
    }
    let size = 10f64.powf((axis.max - axis.min).log10().floor());
    [0.05, 0.1, 0.2, 0.25, 0.5, 1.0, 2.0, 2.5, 5.0]
        .map(|share| share * size)
        .into_iter()
        .filter(|step| axis.unit != Unit::Count || step.fract() == 0.0)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn axis(scale: Scale, min: f64, max: f64) -> Axis {
        let (label, unit) = ("rate", Unit::Rate);
        Axis {
            label,
            unit,
            scale,
            min,
            max,
        }
    }

    fn ticks(axis: &Axis, rows: i32) -> String {
        let ticks = Ruler::new(axis, rows, Spacing::ROWS).ticks.into_iter();
        let ticks = ticks.map(|tick| format!("{}@{}", tick.label, tick.cell));
        ticks.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_and_evenly_spaced() {
        assert_eq!(
            ticks(&axis(Scale::Linear, 0.0, 1.0), 9),
            "0%@0 25%@2 50%@4 75%@6 100%@8"
        );
        assert_eq!(
            ticks(&axis(Scale::Log, 1e-5, 0.01), 10),
            "0.001%@0 0.01%@3 0.1%@6 1%@9"
        );
    }

    #[test]
    fn both_ends_fall_on_cells_and_most_cells_are_used() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let max = 10f64.powf(-3.0 * random.f64());
            let axis = match random.bool() {
                true => axis(Scale::Linear, 0.0, max),
                false => axis(Scale::Log, max / 10f64.powf(1.0 + 7.0 * random.f64()), max),
            };
            let rows = random.i32(7..60);
            let ruler = Ruler::new(&axis, rows, Spacing::ROWS);
            let (low, high) = (ruler.cell(axis.min), ruler.cell(axis.max));
            assert!(
                low >= 0 && high < rows && 2 * (high - low + 1) >= rows,
                "{axis:?} {rows}"
            );
            assert!(ruler.ticks.len() >= 2, "{axis:?} {rows}");
        }
    }
}
