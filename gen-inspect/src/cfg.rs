//! Answers the `#[cfg]` predicates in a generator, which rustc would answer for the macro.

use std::cell::RefCell;

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Lit, Meta, Token};

/// The value of `--cfg`, spelled as [`Options`] spells it.
pub fn parse_option(text: &str) -> Result<String, String> {
    match syn::parse_str(text) {
        Ok(option @ Meta::Path(_)) => Ok(spelling(&option)),
        Ok(ref option @ Meta::NameValue(syn::MetaNameValue { value: syn::Expr::Lit(ref value), .. }))
            if matches!(value.lit, Lit::Str(_)) =>
        {
            Ok(spelling(option))
        }
        _ => Err(r#"write `name` or `name="value"`, in quotes that keep a shell from removing these"#.to_owned()),
    }
}

fn spelling(option: &Meta) -> String {
    option.to_token_stream().to_string()
}

/// The options that are set, and a record of the others that a generator asked for.
pub struct Options<'a> {
    set: &'a [String],
    missed: RefCell<Vec<String>>,
}

impl<'a> Options<'a> {
    pub fn new(set: &'a [String]) -> Self {
        Self { set, missed: RefCell::default() }
    }

    pub fn holds(&self, predicate: &Meta) -> bool {
        if let Meta::List(list) = predicate
            && let Ok(operands) = list.parse_args_with(Punctuated::<Operand, Token![,]>::parse_terminated)
        {
            let mut values = operands.iter().map(|operand| match operand {
                Operand::Literal(value) => *value,
                Operand::Predicate(predicate) => self.holds(predicate),
            });
            match list.path.get_ident().map(ToString::to_string).as_deref() {
                Some("all") => return values.all(|value| value),
                Some("any") => return values.any(|value| value),
                Some("not") => return !values.any(|value| value),
                _ => {}
            }
        }
        let option = spelling(predicate);
        let is_set = self.set.contains(&option);
        if !is_set && !self.missed.borrow().contains(&option) {
            self.missed.borrow_mut().push(option);
        }
        is_set
    }

    /// The options that were asked for and are not set, in the order of asking.
    pub fn into_missed(self) -> Vec<String> {
        self.missed.into_inner()
    }
}

enum Operand {
    Literal(bool),
    Predicate(Box<Meta>),
}

impl syn::parse::Parse for Operand {
    fn parse(input: syn::parse::ParseStream) -> syn::Result<Self> {
        match input.parse::<Option<syn::LitBool>>()? {
            Some(literal) => Ok(Self::Literal(literal.value)),
            None => input.parse().map(Self::Predicate),
        }
    }
}
