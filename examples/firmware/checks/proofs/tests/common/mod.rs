use bt_check::{Error, ErrorKind, Report};

/// The check fails on this property, with a trace of this length.
#[track_caller]
pub fn assert_found(result: Result<Report, Error>, property: &str, steps: usize) {
    let error = result.expect_err("the fault went unnoticed");
    println!("{error}");
    assert!(error.to_string().starts_with(property), "{error}");
    assert_eq!((error.kind(), error.steps()), (ErrorKind::Violation, Some(steps)), "{error}");
}
