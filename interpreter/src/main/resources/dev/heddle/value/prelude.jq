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
.
