fn drained(queue: &Mutex<Vec<u32>>) -> impl Iterator<Item = u32> {
    use ::gen_runtime::__private::{self as gen_rt, Build as _};
    gen_rt::names_are!(variables(job job_), variants(Some));
    enum DrainedState<Guard2> {
        S0,
        S1,
        S2 { guard: Guard2 },
        Done,
    }
    let gen_rt::stored!(mut locals): (_, gen_rt::slots![_]) = (
        DrainedState::S0,
        gen_rt::Vacant::VACANT,
    );
    #[allow(unreachable_code)]
    gen_rt::plain(
        gen_rt::Raising::<u32>::NEW,
        #[inline(always)]
        move |cx| {
            let (state, frame) = &mut locals;
            gen_rt::witnesses!(guard_type);
            gen_rt::keepers!(keeps_guard);
            let mut guard;
            let (mut guard_slot, guard_ref);
            gen_rt::tie!(guard_type = guard);
            's2: {
                'enter: {
                    match gen_rt::replace(state, DrainedState::Done) {
                        DrainedState::S0 => {}
                        DrainedState::S1 => {
                            gen_rt::reopen!(& mut * frame, guard_slot, guard_ref);
                            break 'enter;
                        }
                        DrainedState::S2 { guard: guard_ } => {
                            guard_slot = gen_rt::Slot(&mut *frame);
                            gen_rt::restore!(* guard_slot = guard_ if keeps_guard);
                            break 's2;
                        }
                        DrainedState::Done => return gen_rt::Ok(gen_rt::Turn::Exit),
                    }
                    guard = queue.lock().unwrap();
                    gen_rt::move_in!(guard => & mut * frame, guard_slot, guard_ref);
                }
                'repeat: loop {
                    let job;
                    's1: {
                        let Some(job_) = (*guard_ref).pop() else { break 'repeat };
                        job = job_;
                        let value: u32 = job;
                        if let gen_rt::Some(value) = cx.offer(value) {
                            gen_rt::forget(guard_slot);
                            return gen_rt::suspend(
                                gen_rt::stored!(state),
                                DrainedState::S1,
                                value,
                            );
                        }
                    }
                }
                let value: u32 = 0;
                if let gen_rt::Some(value) = cx.offer(value) {
                    let next = DrainedState::S2 {
                        guard: gen_rt::keep!(keeps_guard, guard_slot.take()),
                    };
                    return gen_rt::suspend(gen_rt::stored!(state), next, value);
                }
            }
            return gen_rt::Ok(gen_rt::Turn::Return(()));
            keeps_guard.is(gen_rt::is_inert!(guard_type).not());
        },
    )
}
