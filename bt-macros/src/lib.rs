//! x
/// x
#[proc_macro]
pub fn compile(i: proc_macro::TokenStream) -> proc_macro::TokenStream {
    i
}
