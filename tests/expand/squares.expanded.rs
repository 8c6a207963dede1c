fn squares(n: u64) -> impl Iterator<Item = u64> {
    use ::gen_runtime::__private::{self as gen_rt, Build as _};
    gen_rt::names_are!(variables(i), primitives(u64));
    enum SquaresState<Iter> {
        S0,
        S1 { iter: Iter },
        Done,
    }
    let gen_rt::stored!(mut state) = SquaresState::S0;
    gen_rt::plain(
        gen_rt::Raising::<u64>::NEW,
        #[inline(always)]
        move |cx| {
            let mut iter;
            'enter: {
                match gen_rt::replace(&mut state, SquaresState::Done) {
                    SquaresState::S0 => {}
                    SquaresState::S1 { iter: iter_ } => {
                        iter = iter_;
                        break 'enter;
                    }
                    SquaresState::Done => return gen_rt::Ok(gen_rt::Turn::Exit),
                }
                iter = gen_rt::inclusive(1..=n);
            }
            'repeat: loop {
                let i;
                's1: {
                    i = gen_rt::next_or!(iter, break 'repeat);
                    let value: u64 = i * i;
                    if let gen_rt::Some(value) = cx.offer(value) {
                        let next = SquaresState::S1 { iter };
                        return gen_rt::suspend(&mut state, next, value);
                    }
                }
            }
            return gen_rt::Ok(gen_rt::Turn::Return(()));
        },
    )
}
