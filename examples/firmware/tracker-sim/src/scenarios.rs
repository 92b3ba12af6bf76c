use core::ops::Range;

/// What happens to a tracker. Times are in seconds.
pub struct Scenario {
    /// For the log.
    pub name: &'static str,
    pub(crate) moves_at: &'static [u64],
    pub(crate) hot: Range<u64>,
    pub(crate) low: Range<u64>,
    /// So many attempts to attach fail.
    pub(crate) refusals: u8,
    pub(crate) offers_update: bool,
    pub(crate) broken: Option<Part>,
    pub(crate) switched_off_at: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Antenna,
    PowerDown,
    Gauge,
}

const HAPPY: Scenario = Scenario {
    name: "happy",
    moves_at: &[2],
    hot: 0..0,
    low: 0..0,
    refusals: 0,
    offers_update: false,
    broken: None,
    switched_off_at: 200,
};

/// Every scenario.
pub static SCENARIOS: [Scenario; 12] = [
    HAPPY,
    Scenario { name: "no sky", broken: Some(Part::Antenna), ..HAPPY },
    Scenario { name: "2 refusals", refusals: 2, ..HAPPY },
    Scenario { name: "9 refusals", refusals: 9, ..HAPPY },
    Scenario { name: "hot in fix", hot: 4..40, moves_at: &[2, 60], ..HAPPY },
    Scenario { name: "hot in attach", hot: 14..40, moves_at: &[2, 60], ..HAPPY },
    Scenario { name: "low in power-down", low: 24..40, ..HAPPY },
    Scenario { name: "update", offers_update: true, ..HAPPY },
    Scenario { name: "hot in update", offers_update: true, hot: 39..70, ..HAPPY },
    Scenario { name: "power-down hangs", broken: Some(Part::PowerDown), ..HAPPY },
    Scenario { name: "gauge dead", broken: Some(Part::Gauge), ..HAPPY },
    Scenario { name: "switched off in attach", switched_off_at: 16, ..HAPPY },
];
