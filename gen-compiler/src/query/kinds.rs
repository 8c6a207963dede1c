//! What the syntax alone tells of a type.

use syn::{Expr, Lit, Pat, Type, UnOp};

use crate::ir::vars::{Kind, Vars};
use crate::query::macros;
use crate::query::patterns;
use crate::syntax;

const PRIMITIVES: [&str; 16] = [
    "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128",
    "usize",
];

/// The methods of `Iterator` that take it by value and give another.
const ADAPTORS: [&str; 21] = [
    "map",
    "filter",
    "filter_map",
    "flat_map",
    "flatten",
    "enumerate",
    "zip",
    "chain",
    "rev",
    "skip",
    "skip_while",
    "take",
    "take_while",
    "map_while",
    "step_by",
    "peekable",
    "copied",
    "cloned",
    "cycle",
    "scan",
    "inspect",
];

/// An array of at most this many elements is cheap to move.
const SMALL_ARRAY: usize = 16;

pub fn is_adaptor(call: &syn::ExprMethodCall) -> bool {
    ADAPTORS.iter().any(|name| call.method == name)
}

pub fn of_type(ty: &Type) -> Kind {
    match ty {
        Type::Group(syn::TypeGroup { elem, .. }) | Type::Paren(syn::TypeParen { elem, .. }) => of_type(elem),
        Type::Reference(reference) if reference.mutability.is_some() => Kind::MutRef,
        Type::Reference(_) | Type::Ptr(_) | Type::FnPtr(_) => Kind::Copy,
        Type::Path(path) if PRIMITIVES.iter().any(|name| path.path.is_ident(name)) => Kind::Copy,
        Type::Tuple(tuple) => all_copy(tuple.elems.iter().map(of_type)),
        Type::Array(array) => array_of(of_type(&array.elem), &array.len),
        _ => Kind::Unknown,
    }
}

pub fn of_expr(expr: &Expr, vars: &Vars) -> Kind {
    let of = |expr: &Expr| of_expr(expr, vars);
    match syntax::bare(expr) {
        Expr::Lit(_) | Expr::RawAddr(_) => Kind::Copy,
        Expr::Reference(reference) if reference.mutability.is_some() => Kind::MutRef,
        Expr::Reference(_) => Kind::Copy,
        Expr::Cast(cast) => of_type(&cast.ty),
        Expr::Binary(binary) if syntax::is_comparison(&binary.op) => Kind::Copy,
        Expr::Binary(binary) if is_number(&binary.left, vars) && is_number(&binary.right, vars) => Kind::Copy,
        Expr::Unary(unary) if !matches!(unary.op, UnOp::Deref(_)) && is_number(&unary.expr, vars) => Kind::Copy,
        Expr::Tuple(tuple) => all_copy(tuple.elems.iter().map(of)),
        Expr::Array(array) if all_copy(array.elems.iter().map(of)).is_copy() => {
            Kind::Array { large: array.elems.len() > SMALL_ARRAY }
        }
        Expr::Repeat(repeat) => {
            // Only a `Copy` value or a constant can be repeated many times.
            let element = syntax::bare(&repeat.expr);
            let is_computed = matches!(
                element,
                Expr::Binary(_) | Expr::Call(_) | Expr::MethodCall(_) | Expr::Struct(_) | Expr::Field(_)
            );
            let is_copied = (is_computed && macros::kind(element).is_none() || vars.of_expr(element).is_some())
                && !is_short(&repeat.len);
            array_of(if is_copied && !of(element).is_copy() { Kind::Copy } else { of(element) }, &repeat.len)
        }
        call if macros::opened(call).is_some_and(|(_, mac)| mac.path.is_ident("format")) => Kind::Inert,
        other => vars.of_expr(other).map_or(Kind::Unknown, |var| vars[var].kind),
    }
}

/// Whether `value` looks like one of std's collections, or an iterator of a few words with no padding between them.
pub fn looks_small(value: &Expr, vars: &Vars) -> bool {
    const PLAIN_SOURCES: &str = "as_bytes as_slice as_str bytes char_indices chars chunks iter iter_mut windows";
    const PLAIN_ADAPTORS: &str = "cloned copied enumerate filter into_iter map rev skip take";
    if let Some(inner) = syntax::passed_iterator(value) {
        return looks_small(inner, vars);
    }
    match syntax::bare(value) {
        Expr::Range(_) => true,
        Expr::MethodCall(call) if PLAIN_ADAPTORS.split(' ').any(|name| call.method == name) => {
            !matches!(syntax::bare(&call.receiver), Expr::Range(range) if matches!(range.limits, syn::RangeLimits::Closed(_)))
                && looks_small(&call.receiver, vars)
        }
        Expr::MethodCall(call) => PLAIN_SOURCES.split(' ').any(|name| call.method == name),
        call if macros::opened(call).is_some_and(|(_, mac)| mac.path.is_ident("vec")) => true,
        Expr::Call(call) => matches!(&*call.func, Expr::Path(func) if names_collection(&func.path)),
        other => {
            matches!(of_expr(other, vars), Kind::Copy | Kind::MutRef)
                || vars.of_expr(other).is_some_and(|var| vars[var].is_small)
        }
    }
}

/// Whether `value` is a long array, or is made by a struct literal or a function that is not known to be std's.
fn is_users_value(value: &Expr) -> bool {
    const SMALL: &str = "Arc BufReader BufWriter Cell Cursor Duration Err File Instant Mutex Ok PathBuf Rc RefCell Some SystemTime iter mem";
    match syntax::bare(value) {
        Expr::Struct(_) => true,
        Expr::Repeat(repeat) => !is_short(&repeat.len),
        Expr::Call(call) => matches!(&*call.func, Expr::Path(func)
            if !func.path.segments.iter().any(|segment| SMALL.split(' ').any(|name| segment.ident == name) || segment.ident.to_string().starts_with("__"))),
        _ => false,
    }
}

fn names_collection(path: &syn::Path) -> bool {
    let collections = ["String", "Vec", "VecDeque", "BinaryHeap", "HashMap", "HashSet", "BTreeMap", "BTreeSet", "Box"];
    path.segments.iter().any(|segment| collections.iter().any(|name| segment.ident == name))
}

/// Gives the variables of `pat` the kinds that follow from the kind of the matched value.
pub fn assign(pat: &Pat, kind: Kind, vars: &mut Vars) {
    match pat {
        Pat::Type(typed) => assign(&typed.pat, of_type(&typed.ty), vars),
        Pat::Ident(ident) => {
            let kind = match (ident.by_ref, ident.mutability) {
                (Some(_), Some(_)) => Kind::MutRef,
                (Some(_), None) => Kind::Copy,
                _ if ident.subpat.as_ref().is_some_and(|(_, pat)| matches!(**pat, Pat::Range(_))) => Kind::Copy,
                _ => kind,
            };
            if let Some(var) = vars.of_ident(&ident.ident) {
                vars[var].kind = kind;
            }
        }
        // Nothing can move out of a shared reference or of a `Copy` value, so what is bound there is `Copy` too.
        _ => {
            let is_shared = matches!(pat, Pat::Reference(reference) if reference.mutability.is_none());
            let inner = if is_shared || kind.is_copy() { Kind::Copy } else { Kind::Unknown };
            patterns::children(pat).into_iter().for_each(|child| assign(child, inner, vars));
        }
    }
}

/// Whether an operator on `expr` is a built-in one. A reference is `Copy` too, but its operators can give anything.
fn is_number(expr: &Expr, vars: &Vars) -> bool {
    match syntax::bare(expr) {
        Expr::Lit(literal) => matches!(literal.lit, Lit::Int(_) | Lit::Float(_) | Lit::Bool(_) | Lit::Byte(_)),
        Expr::Cast(cast) => is_number_type(&cast.ty),
        Expr::Binary(_) | Expr::Unary(_) => of_expr(expr, vars) == Kind::Copy,
        other => vars.of_expr(other).is_some_and(|var| vars[var].is_number),
    }
}

/// Notes whether the variable of `pat` is a primitive, and whether it looks small, from its type and its value.
pub fn note_size(pat: &Pat, value: Option<&Expr>, vars: &mut Vars) {
    let (pat, ty) = match pat {
        Pat::Type(typed) => (&*typed.pat, Some(&*typed.ty)),
        _ => (pat, None),
    };
    if let Pat::Ident(ident @ syn::PatIdent { by_ref: None, .. }) = pat
        && let Some(var) = vars.of_ident(&ident.ident)
    {
        vars[var].is_number = ty.map_or_else(|| value.is_some_and(|value| is_number(value, vars)), is_number_type);
        vars[var].is_small = matches!(ty, Some(Type::Path(ty)) if names_collection(&ty.path))
            || value.is_some_and(|value| looks_small(value, vars));
        let is_array = matches!(ty, Some(Type::Array(array)) if !is_short(&array.len));
        vars[var].looks_large = vars[var].kind == Kind::Unknown
            && !vars[var].is_small
            && value.is_some_and(|value| is_array || is_users_value(value));
    }
}

fn is_number_type(ty: &Type) -> bool {
    matches!(ty, Type::Path(_)) && of_type(ty) == Kind::Copy
}

fn all_copy(mut kinds: impl Iterator<Item = Kind>) -> Kind {
    if kinds.all(Kind::is_copy) { Kind::Copy } else { Kind::Unknown }
}

fn is_short(length: &Expr) -> bool {
    matches!(length, Expr::Lit(syn::ExprLit { lit: Lit::Int(length), .. })
        if length.base10_parse::<usize>().is_ok_and(|length| length <= SMALL_ARRAY))
}

fn array_of(element: Kind, length: &Expr) -> Kind {
    if element.is_copy() { Kind::Array { large: !is_short(length) || element != Kind::Copy } } else { Kind::Unknown }
}
