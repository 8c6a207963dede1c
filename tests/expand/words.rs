#[generator]
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    for (number, line) in text.lines().enumerate() {
        for word in line.split(' ') {
            if !word.is_empty() {
                yield_!((number, word));
            }
        }
    }
}
