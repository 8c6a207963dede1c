fn my_gen() -> impl Iterator<Item = i32> {
    use ::gen_runtime::__private::{self as gen_rt, Build as _};
    enum MyGenState {
        S0,
        S1,
        S2,
        Done,
    }
    let gen_rt::stored!(mut state) = MyGenState::S0;
    gen_rt::plain(
        gen_rt::Raising::<i32>::NEW,
        #[inline(always)]
        move |cx| {
            's2: {
                's1: {
                    match gen_rt::replace(&mut state, MyGenState::Done) {
                        MyGenState::S0 => {}
                        MyGenState::S1 => break 's1,
                        MyGenState::S2 => break 's2,
                        MyGenState::Done => return gen_rt::Ok(gen_rt::Turn::Exit),
                    }
                    gen_rt::declares_nothing!({ println!("start"); });
                    let value: i32 = 1;
                    if let gen_rt::Some(value) = cx.offer(value) {
                        return gen_rt::suspend(&mut state, MyGenState::S1, value);
                    }
                }
                gen_rt::declares_nothing!({ println!("middle"); });
                let value: i32 = 2;
                if let gen_rt::Some(value) = cx.offer(value) {
                    return gen_rt::suspend(&mut state, MyGenState::S2, value);
                }
            }
            println!("end");
            return gen_rt::Ok(gen_rt::Turn::Return(()));
        },
    )
}
