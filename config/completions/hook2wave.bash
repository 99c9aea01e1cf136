# shellcheck shell=bash
_hook2wave() {
	local current=${COMP_WORDS[COMP_CWORD]} words=

	case ${COMP_WORDS[COMP_CWORD - 1]} in
	--engine) words='argocd helm pulumi' ;;
	--operation) words='auto any install upgrade detect' ;;
	--for) words='chart' ;;
	-o | --output) words='text json markdown sarif github' ;;
	cmp) words=generate ;;
	*)
		if [[ $current == -* ]]; then
			words='--config --base-config --strip --annotate --engine --operation --release --namespace --output-file --output-dir --check --for --allow-empty --allow-prune --allow-secrets --stream --output --each --as-is --app --repo --values --base --allow-skipped --jobs --timeout --second-render --strict --quiet --log-file --print-default-config --version --help'
		elif ((COMP_CWORD == 1)); then
			words='audit explain check diff application patches post-render cmp helm'
		fi
		;;
	esac
	mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _hook2wave hook2wave
