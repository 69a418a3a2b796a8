// The convention files of `examples/codes`.

import coxRecommend from "../../examples/codes/cox-recommend.toml";
import firstTry from "../../examples/codes/first-try.toml";
import hgroup3 from "../../examples/codes/hgroup-3.toml";
import hgroup3Printed from "../../examples/codes/hgroup-3-printed.toml";
import hgroup4 from "../../examples/codes/hgroup-4.toml";
import hgroup5 from "../../examples/codes/hgroup-5.toml";
import hgroupRepaired from "../../examples/codes/hgroup-repaired.toml";
import lanes from "../../examples/codes/lanes.toml";
import mod20 from "../../examples/codes/mod20.toml";
import mod20Improved from "../../examples/codes/mod20-improved.toml";
import mod30 from "../../examples/codes/mod30.toml";
import vanDoorn from "../../examples/codes/van-doorn.toml";

export const SHIPPED: ReadonlyMap<string, string> = new Map([
  ["cox-recommend.toml", coxRecommend],
  ["first-try.toml", firstTry],
  ["hgroup-3.toml", hgroup3],
  ["hgroup-3-printed.toml", hgroup3Printed],
  ["hgroup-4.toml", hgroup4],
  ["hgroup-5.toml", hgroup5],
  ["hgroup-repaired.toml", hgroupRepaired],
  ["lanes.toml", lanes],
  ["mod20.toml", mod20],
  ["mod20-improved.toml", mod20Improved],
  ["mod30.toml", mod30],
  ["van-doorn.toml", vanDoorn],
]);
