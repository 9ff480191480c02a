-- Asks a real shell what it offers for a line, given the path of a completion script.
local scratch = require "spec.support.scratch"

local shells = {}

local PROGRAMS = {}

PROGRAMS.bash = [=[
source "$SCRIPT"
read -ra COMP_WORDS <<<"$LINE"
if [[ $LINE == *' ' ]]; then COMP_WORDS+=(''); fi
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
"$(complete -p talewick | sed 's/.*-F \([^ ]*\).*/\1/')"
printf '%s\n' "${COMPREPLY[@]}"]=]

PROGRAMS.fish = [[source $SCRIPT; complete --do-complete $LINE]]

-- zsh completes only at a terminal. There, each match is put on the line at once, and the line is then written out.
PROGRAMS.zsh = [=[
cat >$HOME/.zshrc <<'SETUP'
fpath=(${SCRIPT:h} $fpath)
autoload -U compinit && compinit -u -D
insert-all() { compstate[insert]=all }
offer() {
  LBUFFER=$LINE
  comppostfuncs=(insert-all)
  zle complete-word
  [[ $BUFFER == $LINE ]] || print -rl -- ${(Q)${(z)${BUFFER#${LINE% *} }}} >>$HOME/offers
  exit
}
zle -N zle-line-init offer
SETUP
touch $HOME/offers
zmodload zsh/zpty
zpty terminal zsh -d -i
while zpty -r terminal >/dev/null; do :; done
cat $HOME/offers]=]

-- Gives the offers, sorted. `options.cwd` is where paths are completed.
function shells.offers(shell, script, line, options)
  local home = scratch.folder()
  local environment = { "HOME=" .. home, "PATH=" .. os.getenv "PATH", "LANG=C.UTF-8", "TERM=xterm", "SCRIPT=" .. script, "LINE=" .. line }
  local command = { "timeout", "60", "env", "-i", table.unpack(environment) }
  table.move({ shell, "-c", PROGRAMS[shell] }, 1, 3, #command + 1, command)
  local ran, offers = scratch.execute(command, options), {}
  assert(ran.status == 0 and ran.err == "", ("%s gave status %d: %s"):format(shell, ran.status, ran.err))
  for offer in ran.out:gmatch "([^\t\n]+)[^\n]*" do
    offers[#offers + 1] = offer
  end
  table.sort(offers)
  return offers
end

return shells
