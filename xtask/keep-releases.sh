#!/bin/sh
# Adds this build's release to the branch `releases`, and all earlier ones to the built site.
set -eu

kept=build/releases
git ls-remote --exit-code --heads origin releases > /dev/null && status=0 || status=$?
case $status in
  0) git fetch --depth 1 origin releases && git worktree add --detach "$kept" FETCH_HEAD ;;
  2) git worktree add --orphan -b releases "$kept" ;;
  # Publishing without the earlier releases would break every page that embeds one.
  *) exit "$status" ;;
esac

for release in dist/site/releases/*; do
  [ -e "$kept/$(basename "$release")" ] || cp -R "$release" "$kept/"
done
git -C "$kept" add --all
if ! git -C "$kept" diff --cached --quiet; then
  git -C "$kept" -c user.name="github-actions[bot]" -c user.email="github-actions[bot]@users.noreply.github.com" \
    commit --message "Keep the release of $(git rev-parse --short HEAD)"
  git -C "$kept" push origin HEAD:refs/heads/releases
fi
cp -R "$kept"/* dist/site/releases/
