fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    use ::gen_runtime::__private::{self as gen_rt, Build as _};
    gen_rt::names_are!(variables(line number word));
    enum WordsState<Line, Number, Temporary> {
        S0,
        S1 { line: Line, number: Number, temporary: Temporary },
        Done,
    }
    gen_rt::locals!(
        WordsLocals < Iter2, Line, Number, Iter, Temporary > (WordsState < Line, Number,
        Temporary >, Iter & Iter2), [S0 = 0, S1 = 1], flags[DROPS_IN_TURN]; drops
        S1([iter_2] line number[iter] temporary) in Both { earlier : iter, later : iter_2
        }
    );
    #[allow(unreachable_code, clippy::diverging_sub_expression)]
    gen_rt::named_stepper(
        gen_rt::Raising::<(usize, &str)>::NEW,
        WordsLocals(WordsState::S0, gen_rt::Vacant::VACANT),
        #[inline(always)]
        move |gen_rt::stored!(locals), cx| {
            let WordsLocals(state, frame) = locals;
            gen_rt::witnesses!(
                temporary_type, enumerate_type, line_type, split_type, argument_type
            );
            gen_rt::keepers!(keeps_temporary, keeps_line);
            let mut temporary;
            let (mut iter, mut iter_slot, iter_ref, mut resumed);
            gen_rt::tie!(temporary_type = temporary);
            'enter_2: {
                match gen_rt::replace(state, WordsState::Done) {
                    WordsState::S0 => {}
                    WordsState::S1 {
                        line: line_,
                        number: number_,
                        temporary: temporary_,
                    } => {
                        gen_rt::reopen!(frame.earlier, iter_slot, iter_ref);
                        gen_rt::restore!(temporary = temporary_ if keeps_temporary);
                        resumed = gen_rt::Some((line_, number_));
                        break 'enter_2;
                    }
                    WordsState::Done => return gen_rt::Ok(gen_rt::Turn::Exit),
                }
                temporary = text.lines();
                iter = gen_rt::IntoIterator::into_iter(
                    gen_rt::typed!(enumerate_type, temporary.enumerate()),
                );
                gen_rt::move_in!(iter => frame.earlier, iter_slot, iter_ref);
                resumed = gen_rt::None;
            }
            'repeat: loop {
                let (number, line, mut iter_2, mut iter_2_slot, iter_2_ref);
                gen_rt::tie!(line_type = line);
                'enter: {
                    if let gen_rt::Some((line_, number_)) = resumed {
                        gen_rt::reopen!(frame.later, iter_2_slot, iter_2_ref);
                        number = number_;
                        gen_rt::restore!(line = line_ if keeps_line);
                        break 'enter;
                    }
                    let (number_, line_) = gen_rt::next_or!((* iter_ref), break 'repeat);
                    number = number_;
                    line = line_;
                    iter_2 = gen_rt::IntoIterator::into_iter(
                        gen_rt::same!(split_type)
                            .as_expected(
                                line.split(gen_rt::same!(argument_type).tie(' ')),
                                {},
                            ),
                    );
                    gen_rt::move_in!(iter_2 => frame.later, iter_2_slot, iter_2_ref);
                }
                'repeat_2: loop {
                    let word;
                    's1: {
                        word = gen_rt::next_or!((* iter_2_ref), break 'repeat_2);
                        let true: bool = !word.is_empty() else { break 's1 };
                        let value: (usize, &str) = (number, word);
                        if let gen_rt::Some(value) = cx.offer(value) {
                            gen_rt::forget((iter_2_slot, iter_slot));
                            let next = WordsState::S1 {
                                line: gen_rt::keep!(keeps_line, line),
                                number,
                                temporary: gen_rt::keep!(keeps_temporary, temporary),
                            };
                            return gen_rt::suspend(gen_rt::stored!(state), next, value);
                        }
                    }
                }
                resumed = gen_rt::None;
            }
            return gen_rt::Ok(gen_rt::Turn::Return(()));
            let temporary_is_inert = gen_rt::is_inert!(temporary_type);
            let enumerate_consumes = gen_rt::consumes!(
                temporary_is_inert.not(), temporary_type.enumerate() -> enumerate_type
            );
            keeps_temporary.is(enumerate_consumes.or(temporary_is_inert).not());
            let line_is_inert = gen_rt::is_inert!(line_type);
            let split_consumes = gen_rt::consumes!(
                line_is_inert.not(), line_type.split(argument_type) -> split_type
            );
            keeps_line.is(split_consumes.or(line_is_inert).not());
            let refused = gen_rt::ask!(line_type, is_owner);
            gen_rt::refusals::borrowed_local::check(line_type, [refused]);
        },
        || gen_rt::unreachable!(),
    )
}
