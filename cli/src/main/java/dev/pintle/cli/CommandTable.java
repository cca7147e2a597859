package dev.pintle.cli;

import dev.pintle.chart.Chart;

/** The class behind each command name. A command is built only when it is asked for, since start-up is a cost. */
final class CommandTable implements CommandFactory {
    @Override
    public Command create(CommandName name) {
        return switch (name) {
            case ATTEST -> new AttestCommand();
            case COMPLETION_BASH -> new CompletionCommand(name, CompletionScript.BASH);
            case COMPLETION_FISH -> new CompletionCommand(name, CompletionScript.FISH);
            case COMPLETION_POWERSHELL -> new CompletionCommand(name, CompletionScript.POWERSHELL);
            case COMPLETION_ZSH -> new CompletionCommand(name, CompletionScript.ZSH);
            case CREATE -> new CreateCommand();
            case DEPENDENCY_BUILD, DEPENDENCY_UPDATE -> new DependencyCommand(name);
            case DEPENDENCY_TREE -> new DependencyTreeCommand();
            case DEPENDENCY_LIST -> new DependencyListCommand();
            case DIFF_DRIFT, DIFF_REVISION, DIFF_ROLLBACK -> new DiffReleaseCommand(name);
            case DIFF_UPGRADE -> new DiffUpgradeCommand();
            case DOCS -> new DocsCommand(this);
            case ENV -> new EnvCommand();
            case GET_ALL -> new GetAllCommand();
            case GET_HOOKS, GET_MANIFEST, GET_NOTES -> new GetTextCommand(name);
            case GET_METADATA -> new GetMetadataCommand();
            case GET_VALUES -> new GetValuesCommand();
            case HELP -> new HelpCommand(this);
            case HISTORY -> new HistoryCommand();
            case INSTALL -> new InstallCommand();
            case LINT -> new LintCommand();
            case LIST -> new ListCommand();
            case PACKAGE -> new PackageCommand();
            case PLUGIN_INSTALL, PLUGIN_LIST, PLUGIN_PACKAGE, PLUGIN_UNINSTALL, PLUGIN_UPDATE, PLUGIN_VERIFY ->
                PluginCommands.create(name);
            case PULL -> new PullCommand();
            case PUSH -> new PushCommand();
            case RECOVER -> new RecoverCommand();
            case REGISTRY_LOGIN -> new RegistryLoginCommand();
            case REGISTRY_LOGOUT -> new RegistryLogoutCommand();
            case REPO_ADD -> new RepoAddCommand();
            case REPO_INDEX -> new RepoIndexCommand();
            case REPO_LIST -> new RepoListCommand();
            case REPO_REMOVE -> new RepoRemoveCommand();
            case REPO_UPDATE -> new RepoUpdateCommand();
            case ROLLBACK -> new RollbackCommand();
            case SEARCH_HUB -> new SearchHubCommand();
            case SEARCH_REPO -> new SearchRepoCommand();
            case SHOW_ALL -> new ShowCommand(name, Chart.Part.ALL);
            case SHOW_CHART -> new ShowCommand(name, Chart.Part.METADATA);
            case SHOW_CRDS -> new ShowCommand(name, Chart.Part.CRDS);
            case SHOW_README -> new ShowCommand(name, Chart.Part.README);
            case SHOW_VALUES -> new ShowCommand(name, Chart.Part.VALUES);
            case SIGN -> new SignCommand();
            case STATUS -> new StatusCommand();
            case TEMPLATE -> new TemplateCommand();
            case TEST -> new TestCommand();
            case UNINSTALL -> new UninstallCommand();
            case UPGRADE -> new UpgradeCommand();
            case VALUES -> new ValuesCommand();
            case VERIFY -> new VerifyCommand();
            case VERSION -> new VersionCommand();
        };
    }
}
