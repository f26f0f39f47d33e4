/* reweight: an output is whole or absent, and many files make one result. */
#include "cli/shell.h"

#include <string.h>

#define TTH "\"$DATA/lhe/sm_ttxh.lhe\" "

/* long.lhe has 9600 events, which is more than one block. */
static int make_inputs(void **state) {
    (void)state;
    write_file("card", "launch\nset WT 10");
    succeed(
        "awk '/<event/ { body = 1 } /<.LesH/ { for (i = 0; i < 400; i++) printf \"%s\", events; "
        "body = 0 } body { events = events $0 \"\\n\"; next } 1' " TTH ">long.lhe; "
        "cp " TTH "a.lhe; sed '/<event/,/<.event/{/<.event/q}' a.lhe >b.lhe; "
        "tail -n 1 a.lhe >>b.lhe; gzip <a.lhe >c.lhe.gz");
    return 0;
}

/* The output that was there must stay, and nothing else may appear. */
static void assert_spares_output(int status, const char *command, const char *cause) {
    succeed("rm -rf out; mkdir out; echo old >out/o.lhe");
    refuse(status, command, cause);
    assert_string_equal(succeed("ls -A out; cat out/o.lhe").out, "o.lhe\nold\n");
}

static void a_damaged_input_leaves_no_output(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"head -n -3 long.lhe", "event 9600: the file is truncated"},
        {"head -n -1 a.lhe", "without </LesHouchesEvents>"},
        {"head -n 20 a.lhe", "truncated"},
        {"head -c 3000 c.lhe.gz", "the gzip data are truncated"},
        {"head -c -2 c.lhe.gz", "the gzip data are truncated"},
        {"(head -c -8 c.lhe.gz; printf 12345678)", "the gzip data are corrupt"},
        {"cat a.lhe a.lhe", "more events follow"},
        {"sed '/<event/,/<.event/d' a.lhe", "has no events"},
        {"cat card", "not a Les Houches event file"},
        {"sed '0,/<.event>/{//d}' a.lhe", "event 1: it has no </event>"},
        {"sed '0,/<event>/{//d}' a.lhe", "</event> without <event>"},
        {"sed '0,/^ *25  1/{//d}' a.lhe", "event 1: it has fewer lines"},
        {"sed 's/+7.3383964936e+01/NaN/' a.lhe", "event 1: column 7: 'NaN'"},
        {"sed 's/+7.3383964936e+01/80/' a.lhe", "event 1: momentum is not conserved"},
        {"sed 's/^ *25  1/23 1/' a.lhe", "event 1: d~ d > t t~ z fits no subprocess"},
        {"sed -E 's/^( +-?[0-9]+) +-?1 /\\1 0 /' a.lhe", "no incoming particle"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
        assert_spares_output(
            1, text_of("%s >in; amplane reweight in card -o out/o.lhe", cases[index][0]),
            cases[index][1]);
}

static void a_full_disk_leaves_no_output(void **state) {
    (void)state;
    assert_spares_output(1, "ulimit -f 8; amplane reweight a.lhe card -o out/o.lhe",
                         "cannot write out/o.lhe");
    refuse(1, "amplane reweight a.lhe card -o /dev/full", "No space left");
    refuse(1, "amplane reweight a.lhe card -o nowhere/o.lhe", "cannot write nowhere/o.lhe");
}

/* Once the pipe has taken all but the file's end, the first block is being written. Only a file
 * system without unnamed files may keep a hidden one. */
static void a_kill_leaves_no_output(void **state) {
    (void)state;
    assert_string_equal(
        succeed("mkdir killed; mkfifo pipe; amplane reweight pipe card -o killed/o.lhe & "
                "exec 3>pipe; head -n -1 long.lhe >&3; kill -9 $!; wait $!; "
                "echo $?; ls killed")
            .out,
        "137\n");
}

static void an_input_is_never_overwritten(void **state) {
    (void)state;
    refuse(1, "amplane reweight a.lhe card -o ./a.lhe", "would overwrite");
    refuse(1, "ln -s a.lhe link.lhe; amplane reweight a.lhe card -o link.lhe", "would overwrite");
    refuse(1, "amplane reweight - card -o a.lhe <a.lhe", "would overwrite");
    refuse(1, "amplane reweight a.lhe card -o card", "would overwrite");
    refuse(1, "amplane reweight a.lhe b.lhe card -o .", "would overwrite");
    refuse(1, "amplane reweight a.lhe link.lhe card -o twice", "are the same file");
    refuse(2, "amplane reweight a.lhe b.lhe card -o one.lhe", "must name a folder");
    succeed("cmp a.lhe " TTH);
}

static void a_replaced_output_keeps_its_mode(void **state) {
    (void)state;
    assert_string_equal(
        succeed("umask 022; for mode in 600 664; do echo old >kept.lhe; chmod $mode kept.lhe; "
                "amplane reweight a.lhe card -o kept.lhe >/dev/null; stat -c %a kept.lhe; done; "
                "amplane reweight a.lhe card -o new.lhe >/dev/null; stat -c %a new.lhe; cmp "
                "kept.lhe new.lhe")
            .out,
        "600\n664\n644\n");
}

static void other_packings_are_refused_by_name(void **state) {
    (void)state;
    const char *const cases[][3] = {{"xz", "\\3757zXZ\\0\\0", "packed with xz"},
                                    {"bz2", "BZh91AY&SY", "packed with bzip2"},
                                    {"zst", "\\050\\265\\057\\375\\0", "packed with zstd"},
                                    {"ZIP", "PK\\3\\4\\0", "packed with zip"}};
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        const char *suffix = cases[index][0];
        assert_spares_output(1, text_of("amplane reweight a.lhe card -o out/o.lhe.%s", suffix),
                             "gzip if its name ends in .gz");
        refuse(2, text_of("amplane reweight a.lhe b.lhe card -o o.lhe.%s", suffix), "a folder");
        refuse(1,
               text_of("printf '%s' >in.lhe.%s; amplane eval in.lhe.%s", cases[index][1], suffix,
                       suffix),
               cases[index][2]);
    }
}

static void odd_names_stay_text(void **state) {
    (void)state;
    write_file("odd", "launch --rwgt_name=a\xE9\x01<\xC3\xA9\nset WT 10");
    assert_holds(succeed("amplane reweight a.lhe odd -o \"$(printf 'o\\377\\n.lhe')\" --json").out,
                 "\"output\": \"o\xEF\xBF\xBD\\u000a.lhe\"");
    assert_holds(succeed("grep -h '<wgt' o??.lhe").out, "<wgt id='a\xEF\xBF\xBD &lt;\xC3\xA9'>");
}

static void threads_and_blocks_change_no_byte(void **state) {
    (void)state;
    succeed("amplane reweight long.lhe card -o 1.lhe.gz --threads 1 >1.txt && "
            "amplane reweight long.lhe card -o 3.lhe.gz --threads 3 >3.txt && "
            "cmp 1.lhe.gz 3.lhe.gz && cmp 1.txt 3.txt && amplane reweight a.lhe card -o short.lhe");
    assert_string_equal(succeed("gzip -dc 1.lhe.gz | tail -n 200").out,
                        succeed("tail -n 200 short.lhe").out);
    assert_string_equal(succeed("gzip -dc 1.lhe.gz | grep -c '^<wgt'").out, "9600\n");
}

static void one_table_covers_all_files(void **state) {
    (void)state;
    const char *json = succeed("amplane reweight a.lhe b.lhe c.lhe.gz card -o all/new --json").out;
    assert_true(json_number(json, "events") == 49);
    assert_numbers(text_of("%.17g", json_number(strstr(json, "\"weights\""), "cross_section")),
                   succeed("gzip -dcf all/new/* | awk -v OFMT=%.17g '/^<wgt/ { s += $3 } "
                           "END { print s / 49 }'")
                       .out,
                   1e-10);
    succeed("mkdir -p runs/1 runs/2; cp a.lhe runs/1/e.lhe; cp b.lhe runs/2/e.lhe; "
            "amplane reweight runs/*/e.lhe card -o same && cmp same/1/e.lhe all/new/a.lhe && "
            "cmp same/2/e.lhe all/new/b.lhe");
}

static void a_rerun_skips_what_is_complete(void **state) {
    (void)state;
    const char *run = "amplane reweight a.lhe d.lhe c.lhe.gz card -o again";
    refuse(1, text_of("head -n -1 b.lhe >d.lhe; %s", run), "1 of 3 files failed");
    const char *before = succeed("cp b.lhe d.lhe; ls -i again/a.lhe again/c.lhe.gz").out;
    const char *table = refuse(0, run, "skipped again/c.lhe.gz").out;
    assert_string_equal(succeed("ls -i again/a.lhe again/c.lhe.gz").out, before);
    assert_string_equal(succeed("amplane reweight a.lhe d.lhe c.lhe.gz card -o fresh").out, table);

    /* A damaged output, another input and another job are all done again. */
    assert_null(strstr(succeed(text_of("sed -i '$d' again/a.lhe; cp a.lhe d.lhe; "
                                       "truncate -s -4 again/c.lhe.gz; %s",
                                       run))
                           .err,
                       "skipped"));
    succeed("cmp again/a.lhe fresh/a.lhe && cmp again/d.lhe fresh/a.lhe && gzip -t again/c.lhe.gz");
    assert_null(strstr(succeed(text_of("%s --helicity event", run)).err, "skipped"));
    assert_null(strstr(succeed(text_of("%s --helicity event --set WH=1", run)).err, "skipped"));
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_input_leaves_no_output),
        cmocka_unit_test(a_full_disk_leaves_no_output),
        cmocka_unit_test(a_kill_leaves_no_output),
        cmocka_unit_test(an_input_is_never_overwritten),
        cmocka_unit_test(a_replaced_output_keeps_its_mode),
        cmocka_unit_test(other_packings_are_refused_by_name),
        cmocka_unit_test(odd_names_stay_text),
        cmocka_unit_test(threads_and_blocks_change_no_byte),
        cmocka_unit_test(one_table_covers_all_files),
        cmocka_unit_test(a_rerun_skips_what_is_complete),
    };
    shell_begin(arguments);
    return shell_end(cmocka_run_group_tests(tests, make_inputs, NULL));
}
