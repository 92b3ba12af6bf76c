//! The inner nodes as templates. `@` stands for a child, and `#` for a number of the node's own.

/// Every built-in inner node, in the form that halts the most.
pub const INNER: &[(&str, &str)] = &[
    ("sequence", "Sequence { @, @ }"),
    ("fallback", "Fallback { @, @ }"),
    ("reactive_sequence", "ReactiveSequence(start_first) { @, @ }"),
    ("reactive_fallback", "ReactiveFallback(start_first) { @, @ }"),
    ("halt_first_sequence", "ReactiveSequence(halt_first) { @, @ }"),
    ("halt_first_fallback", "ReactiveFallback(halt_first) { @, @ }"),
    ("sequence_with_memory", "SequenceWithMemory { @, @ }"),
    ("async_sequence", "AsyncSequence { @, @ }"),
    ("async_fallback", "AsyncFallback { @, @ }"),
    ("parallel", "Parallel(success = 1, failure = 1) { @, @ }"),
    ("parallel_all", "ParallelAll { @, @ }"),
    ("if_then_else", "IfThenElse { @, @, @ }"),
    ("while_do_else", "WhileDoElse(start_first) { @, @, @ }"),
    ("switch", "Switch(|w| w.switches(#)) { false => @, true => @ }"),
    ("try_catch", "TryCatch { @, @ }"),
    ("finally", "Finally { @, @ }"),
    ("inverter", "Inverter { @ }"),
    ("force_success", "ForceSuccess { @ }"),
    ("force_failure", "ForceFailure { @ }"),
    ("repeat", "Repeat(2) { @ }"),
    ("retry", "Retry(2) { @ }"),
    ("keep_running", "KeepRunningUntilFailure { @ }"),
    ("timeout", "Timeout(25ms) { @ }"),
    ("delay", "Delay(10ms) { @ }"),
    ("run_once", "RunOnce { @ }"),
    ("afresh", "Afresh { @ }"),
    ("wake_every", "WakeEvery(10ms) { @ }"),
    ("on_error", "OnError(|_, _: ()| ()) { @ }"),
    ("scope", "Scope(enter = |w| w.begin(#), exit = |w| w.end(#)) { @ }"),
    ("subtree", SUBTREE),
];

/// Other forms of those nodes.
pub const VARIANTS: &[(&str, &str)] = &[
    ("wide_halt_first", "ReactiveFallback(halt_first) { @, @, @ }"),
    ("wide_parallel", "Parallel(success = 2) { @, @, @ }"),
    ("wide_try_catch", "TryCatch { @, @, @ }"),
    ("if_then", "IfThenElse { @, @ }"),
    ("while_do", "WhileDoElse(start_first) { @, @ }"),
    ("repeat_forever", "Repeat(forever) { @ }"),
    ("repeat_while", "Repeat(while = |w| w.switches(#)) { @ }"),
    ("repeat_every", "Repeat(3, every = 10ms) { @ }"),
    ("repeat_forever_every", "Repeat(forever, every = 25ms) { @ }"),
    ("retry_pause", "Retry(2, pause = 10ms) { @ }"),
    ("retry_back_off", "Retry(forever, pause = 10ms..40ms, jitter = |_| 7) { @ }"),
    ("local", "Let(_local: bool = |w| w.switches(#)) { @ }"),
    ("watch", "Watch(active = |w| w.active) { @ }"),
    ("runtime_timeout", "Timeout(|w| w.wait()) { @ }"),
];

/// Its child goes into a named tree of its own.
const SUBTREE: &str = "SubTree";

#[derive(Default)]
pub struct Writer {
    pub items: Vec<String>,
    numbered: usize,
}

impl Writer {
    pub fn leaf(&mut self, template: &str) -> String {
        self.fill(template, |_| unreachable!("a leaf has no child"))
    }

    pub fn fill(&mut self, template: &str, mut child: impl FnMut(&mut Self) -> String) -> String {
        if template == SUBTREE {
            let node = child(self);
            let name = format!("Part{}", self.items.len());
            self.define(&name, &node);
            return format!("SubTree({name}::new())");
        }
        let template = template.replace('#', &self.numbered.to_string());
        self.numbered += 1;
        let mut pieces = template.split('@');
        let head = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(head, |node, piece| node + &child(self) + piece)
    }

    pub fn define(&mut self, name: &str, node: &str) {
        let derives = "#[derive(Clone, PartialEq, Eq, Hash)]";
        self.items.push(format!("bt! {{ {derives} tree {name} for World {{ {node} }} }}"));
    }
}
