# What the scripts here share. It leaves them in the root of the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/.."
checkout=$PWD
tools=$checkout/target/tools

# Installs `name=version` as $tools/name-version.
install_from_conda() {
    local prefix=$tools/${1/=/-}
    [ -d "$prefix/bin" ] || micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$1"
}

# Calls `check_NAME` for each argument after the first. The first lists the names to use if there are no others.
run_checks() {
    local names=$1 name started
    shift
    for name in ${*:-$names}; do
        echo "== $name"
        started=$SECONDS
        "check_$name"
        echo "== $name passed in $((SECONDS - started)) s"
    done
}
