#include <fmt/format.h>
#include <re2/re2.h>

#include <iostream>

#include "domain/lists.hpp"
#include "tools/winnow/command.hpp"

namespace winnow::cli {
namespace {

using Takes = Parameter::Takes;

bool is_option(const Parameter& parameter) {
  return parameter.name.starts_with("--");
}

std::string replaced(std::string text, const char* pattern, const char* rewrite) {
  RE2::GlobalReplace(&text, pattern, rewrite);
  return text;
}

std::string shell_word(const std::string& text) {
  return "'" + replaced(text, "'", R"('\\'')") + "'";
}

std::string bash_group(const std::string& group) {
  std::string words;
  for (const auto& [word, summary] : members_of(group)) words += word + ' ';
  return fmt::format("    '{}'*) words='{}--help' ;;\n", group.empty() ? "" : group + ' ', words);
}

std::string bash_command(const Command& command) {
  std::string values;
  std::string options;
  std::string first_choices;
  for (const Parameter& parameter : command.parameters) {
    const std::string choices = joined(parameter.choices, " ");
    if (is_option(parameter)) options += parameter.name + ' ';
    if (is_option(parameter) && parameter.takes != Takes::nothing)
      values += fmt::format("        {}\\ *) words='{}' ;;\n", parameter.name, choices);
    if (!is_option(parameter) && !choices.empty()) first_choices = choices;
  }
  return fmt::format(R"(    '{0} '*)
      case "$3 $2" in
{1}        *\ -*) words='{2}--help' ;;
        '{3} '*) words='{4}' ;;
      esac ;;
)",
                     command.name, values, options, command.name.substr(command.name.find(' ') + 1),
                     first_choices);
}

/// Where it has no words to offer, the shell offers files.
std::string bash_script() {
  std::string cases;
  for (const auto& [name, command] : commands()) cases += command.run ? bash_command(command) : "";
  for (const auto& [name, command] : commands()) cases += command.run ? "" : bash_group(name);
  return fmt::format(R"bash(_winnow() {{
  local words=
  case "${{COMP_WORDS[*]:1:COMP_CWORD-1}} " in
{}{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _winnow winnow
)bash",
                     cases, bash_group(""));
}

std::string zsh_specification(const Parameter& parameter) {
  const std::string help = replaced(parameter.help, R"([][:\\])", R"(\\\0)");
  const std::string many = parameter.takes == Takes::many ? "*" : "";
  const std::string values =
      parameter.choices.empty() ? "_files" : fmt::format("({})", fmt::join(parameter.choices, " "));
  if (!is_option(parameter)) return fmt::format("{}:{}:{}", many, help, values);
  if (parameter.takes == Takes::nothing) return fmt::format("{}[{}]", parameter.name, help);
  return fmt::format("{}{}[{}]:value:{}", many, parameter.name, help, values);
}

std::string zsh_group(const std::string& group) {
  std::string members;
  for (const auto& [word, summary] : members_of(group))
    members += "\n      " + shell_word(fmt::format("{}:{}", word, summary));
  return fmt::format("  '{}'*)\n    members=({})\n    _describe command members ;;\n",
                     group.empty() ? "" : group + ' ', members);
}

std::string zsh_command(const Command& command) {
  std::string specifications;
  for (const Parameter& parameter : command.parameters)
    specifications += " \\\n      " + shell_word(zsh_specification(parameter));
  return fmt::format("  '{0} '*)\n    shift {1} words; (( CURRENT -= {1} ))\n    _arguments{2} ;;\n",
                     command.name, command.name.find(' ') == std::string::npos ? 1 : 2, specifications);
}

std::string zsh_script() {
  std::string cases;
  for (const auto& [name, command] : commands()) cases += command.run ? zsh_command(command) : "";
  for (const auto& [name, command] : commands()) cases += command.run ? "" : zsh_group(name);
  return fmt::format("#compdef winnow\nlocal -a members\ncase \"${{words[2,CURRENT-1]}} \" in\n{}{}esac\n",
                     cases, zsh_group(""));
}

int print_completion(const Arguments& arguments) {
  std::cout << (arguments.text("SHELL") == "bash" ? bash_script() : zsh_script());
  return 0;
}

const Registration completion_command{{
    .name = "completion",
    .summary = "Print the script that completes these commands in a shell",
    .examples = "  source <(winnow completion bash)\n"
                "  winnow completion zsh > \"${fpath[1]}/_winnow\"",
    .parameters = {{"SHELL", "The shell", Takes::one, true, {"bash", "zsh"}}},
    .run = print_completion,
}};

}  // namespace
}  // namespace winnow::cli
