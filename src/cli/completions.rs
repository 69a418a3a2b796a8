//! The `completions` command.

use std::io::Write;
use std::process::ExitCode;

use crate::conventions::Entry;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanahat completions bash > ~/.local/share/bash-completion/completions/hanahat
  hanahat completions fish > ~/.config/fish/completions/hanahat.fish")]
pub struct Args {
    /// The shell to complete in
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(args: Args, command: clap::Command) -> anyhow::Result<ExitCode> {
    // The real arguments take more than these names, so only the script's copy lists them.
    let names: Vec<_> = Entry::all().map(|entry| entry.name).collect();
    let offer_names = |arg: clap::Arg| match arg.get_value_names() {
        Some([name]) if ["CONVENTION", "A", "B"].contains(&name.as_str()) => {
            arg.value_parser(names.clone())
        }
        _ => arg,
    };
    let mut command = command.mut_subcommands(|sub| sub.mut_args(offer_names));
    // The generator panics if its writer fails, as a closed pipe would.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "hanahat", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
