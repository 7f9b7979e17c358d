# Functions of jq's standard library that jackson-jq lacks.
def env: {};
def abs: if type == "number" then length else error("\(type) has no absolute value") end;
def fabs: abs;
def trunc: if . < 0 then ceil else floor end;
def toarray: if type == "array" then . else [.] end;
def toboolean: if . == true or . == "true" then true elif . == false or . == "false" then false else error("\(tojson) is not a boolean") end;
def ltrim: sub("^\\s+"; "");
def rtrim: sub("\\s+\\z"; "");
def trim: ltrim | rtrim;
def trimstr($text): ltrimstr($text) | rtrimstr($text);
def add(f): reduce f as $item (null; . + $item);
def isempty(f): [limit(1; f)] == [];
def skip($count; f): foreach f as $item (0; . + 1; if . > $count then $item else empty end);
def repeat(f): ., (f | repeat(f));
def IN(f): . as $value | any(f; . == $value);
def IN(source; f): any(source; IN(f));
def INDEX(source; key): reduce source as $row ({}; . + {($row | key | tostring): $row});
def INDEX(key): INDEX(.[]; key);
def todate: todateiso8601;
def fromdate: fromdateiso8601;
def debug: .;
def debug(f): .;
def fmin($a; $b): [$a, $b] | min;
def fmax($a; $b): [$a, $b] | max;
def bsearch($target): (map(select(. < $target)) | length) as $below | if .[$below] == $target and $below < length then $below else -1 - $below end;
def _events($path):
  if (type == "object" or type == "array") and length > 0
  then (keys[] as $key | .[$key] | _events($path + [$key])), [$path + [keys[-1]]]
  else [$path, .] end;
def tostream: _events([]);
def fromstream(events):
  foreach events as $event ({value: null, whole: false};
    (if .whole then null else .value end) as $sofar
    | if ($event | length) == 2
      then {value: ($sofar | setpath($event[0]; $event[1])), whole: ($event[0] == [])}
      else {value: $sofar, whole: (($event[0] | length) == 1)} end;
    select(.whole) | .value);
.
