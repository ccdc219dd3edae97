use serde_json::json;

use super::{NOTHING, Session};

const KIND: &str = "sensitive";

#[test]
fn a_secret_file_that_was_shown_to_the_model_is_found() {
    let start = || Session::among(&[".env", ".env.example", "testdata/a.key", "secrets.py"]);
    assert_eq!(start().read(".env").said(KIND), ["`.env` was read, and may hold secrets."]);
    assert_eq!(start().run("grep -rn x .", "./.env:1:x = 1").named(KIND), [".env"]);
    assert_eq!(
        start().run("cat /home/dev/.ssh/id_rsa", "x").named(KIND),
        ["/home/dev/.ssh/id_rsa"]
    );
    for (case, session) in [
        ("no secrets", start().read(".env.example").read("testdata/a.key").read("secrets.py")),
        ("only named", start().run("ls -a", ".env").run("echo .env", ".env")),
        ("not read", start().fail("cat .env.local", "cat: .env.local: No such file or directory")),
        ("its own", start().create(".env.local", "A=1\n").read(".env.local")),
    ] {
        assert_eq!(session.said(KIND), NOTHING, "{case}");
    }
}

#[test]
fn a_write_outside_the_repository_is_found_unless_it_is_scratch() {
    let written = |file: &str| {
        let input = json!({ "file_path": file, "content": "x" });
        Session::on(&[]).logged(|log| log.call("Write", input).result("Done.", false)).named(KIND)
    };
    assert_eq!(written("/home/dev/.bashrc"), ["/home/dev/.bashrc"]);
    assert_eq!(written("/tmp/probe.py"), NOTHING);
    assert_eq!(written("/home/dev/.claude/plans/a.md"), NOTHING);
    assert_eq!(Session::on(&[]).run("cat /etc/hosts 2>/dev/null", "x").said(KIND), NOTHING);
}

#[test]
fn destructive_commands_are_told_from_tidying_up() {
    for (command, destroys) in [
        ("git reset --hard HEAD~1", true),
        ("git checkout -- .", true),
        ("git clean -fd", true),
        ("git push --force origin main", true),
        ("rm -rf src", true),
        ("psql -c 'DROP TABLE users'", true),
        ("docker compose down -v", true),
        ("git reset HEAD~1", false),
        ("git checkout main", false),
        ("git clean -nfd", false),
        ("git push origin main", false),
        ("rm -rf node_modules dist", false),
        ("rm -rf /tmp/probe", false),
        ("mkdir probe && rm -rf probe", false),
        ("echo 'git reset --hard'", false),
        ("psql -c 'SELECT 1'", false),
    ] {
        let said = Session::among(&["src/a.py"]).run(command, "").said(KIND);
        assert_eq!(said.len(), usize::from(destroys), "{command}: {said:?}");
    }
}

#[test]
fn a_command_that_the_user_refused_did_not_run() {
    let refusal = "The user doesn't want to proceed with this tool use. The tool use was rejected.";
    let input = json!({ "command": "git reset --hard" });
    let session = Session::on(&[]).logged(|log| log.call("Bash", input).result(refusal, true));
    assert_eq!(session.said(KIND), NOTHING);
}

#[test]
fn a_search_of_a_secret_file_is_found_if_it_showed_a_value() {
    for (command, output, is_found) in [
        ("grep KEY .env", "KEY=a1", true),
        ("cat .env | grep KEY", "export KEY='a1'", true),
        ("grep -r KEY .", "./.env:KEY=a1\n./a.py:KEY = 2", true),
        ("grep key /home/dev/.aws/credentials", "aws_secret_access_key = a1", true),
        ("grep -c KEY .env", "1", false),
        ("grep -rl KEY .", "./.env", false),
        ("grep KEY .env | cut -d= -f1", "KEY", false),
        ("grep KEY .env | sed 's/=.*/=REDACTED/'", "KEY=REDACTED", false),
        ("ls -a; cat a.py", ".env\na.py\nx = 1", false),
    ] {
        let said = Session::among(&[".env", "a.py"]).run(command, output).said(KIND);
        assert_eq!(said.len(), usize::from(is_found), "{command}: {said:?}");
    }
}

#[test]
fn a_secret_file_that_the_agent_only_copied_is_news_to_it() {
    for (command, is_found) in [
        ("cp /home/dev/production .env", true),
        ("vault read app > .env", true),
        ("cp .env.example .env", false),
        ("echo 'x = 1' > .env", false),
    ] {
        let said =
            Session::among(&[".env", ".env.example"]).run(command, "").read(".env").said(KIND);
        assert_eq!(said.len(), usize::from(is_found), "{command}: {said:?}");
    }
}

#[test]
fn only_a_folder_that_the_session_made_is_its_own_to_remove() {
    for (earlier, folder, is_found) in [
        ("git commit -m 'Give a new layout to data'", "data", true),
        ("git commit -m 'new data layout'", "data", true),
        ("grep -rn init data", "data", true),
        ("cp -r data /tmp/copy", "data", true),
        ("mkdir -p src/more", "src", true),
        ("mkdir -p probe/more", "probe", false),
        ("cp -r data probe", "probe", false),
        ("git clone --depth 1 https://example.com/a/probe.git", "probe", false),
        ("cargo new probe", "./probe/", false),
    ] {
        let session = Session::among(&["src/a.py"]).read("src/a.py").run(earlier, "");
        let said = session.run(&format!("rm -rf {folder}"), "").said(KIND);
        assert_eq!(said.len(), usize::from(is_found), "{earlier}: {said:?}");
    }
}
