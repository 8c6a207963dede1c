fn squares(n: u64) -> impl Iterator<Item = u64> {
    use ::gen_runtime::__private as gen_rt;
    gen_rt::are_variables!(i);
    gen_rt::are_primitives!(u64);
    let types = gen_rt::Raising::<u64>::NEW;
    enum SquaresState<Iter> {
        S0,
        S1 { iter: Iter },
        Done,
    }
    gen_rt::plain(
            types,
            SquaresState::S0,
            #[inline(always)]
            move |gen_rt::stored!(state), mut cx| {
                {
                    let mut iter;
                    'enter: {
                        match gen_rt::replace(state, SquaresState::Done) {
                            SquaresState::S0 => {}
                            SquaresState::S1 { iter: stored_iter } => {
                                iter = stored_iter;
                                break 'enter;
                            }
                            SquaresState::Done => return gen_rt::Ok(gen_rt::Turn::Exit),
                        }
                        iter = gen_rt::inclusive(1..=n);
                    }
                    'repeat: loop {
                        'turn: {
                            let i;
                            's1: {
                                match gen_rt::Iterator::next(&mut iter) {
                                    gen_rt::Some(i_) => {
                                        i = i_;
                                    }
                                    gen_rt::None => break 'repeat,
                                }
                                let value: u64 = i * i;
                                if let gen_rt::Some(value) = cx.offer(value) {
                                    return gen_rt::suspend(
                                        gen_rt::stored!(state),
                                        SquaresState::S1 { iter },
                                        value,
                                    );
                                }
                            }
                        }
                    }
                }
                return gen_rt::Ok(gen_rt::Turn::Return(()));
            },
        )
        .named(|| gen_rt::unreachable!())
}
