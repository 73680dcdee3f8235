fn main() -> std::process::ExitCode {
    puzspec::command_line()
}
