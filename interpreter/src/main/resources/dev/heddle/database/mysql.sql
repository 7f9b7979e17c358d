-- The book @book@ v@version@ for MySQL and MariaDB, written by Heddle. It can be run again.
-- There are no routines: a client sends the statements that `heddle run --show mysql` prints.

create table if not exists `@name@_accounts` (
  `tenant` binary(16) not null,
  `id` binary(16) not null,
  `kind` text not null,
  `args` longtext not null,
  `unit` text not null,
  `lower_bound` bigint,
  `upper_bound` bigint,
  `posted` bigint not null default 0,
  `held_in` bigint not null default 0,
  `held_out` bigint not null default 0,
  primary key (`tenant`, `id`),
  constraint `@name@_within_lower`
    check (`lower_bound` is null or cast(`posted` as decimal(20)) - `held_out` >= least(`lower_bound`, 0)),
  constraint `@name@_within_upper`
    check (`upper_bound` is null or cast(`posted` as decimal(20)) + `held_in` <= greatest(`upper_bound`, 0))
) engine = InnoDB character set utf8mb4;

-- One row for each key of a do or a hold. A hold's row is the hold.
create table if not exists `@name@_calls` (
  `tenant` binary(16) not null,
  `id` binary(16) not null,
  `kind` text not null,
  `key` longtext not null,
  `content` longtext not null,
  `definition` binary(16) not null,
  `result` varchar(8) not null,
  `reason` text,
  `state` varchar(8),
  `moves` longtext,
  `deadline` datetime(6),
  `posted` longtext,
  primary key (`tenant`, `id`),
  key `due` (`state`, `deadline`)
) engine = InnoDB character set utf8mb4;

-- The balance of an account without bounds is its row plus its entries that are not folded yet.
create table if not exists `@name@_entries` (
  `tenant` binary(16) not null,
  `call` binary(16) not null,
  `n` int not null,
  `account` binary(16) not null,
  `posted` bigint not null,
  `held_in` bigint not null,
  `held_out` bigint not null,
  `folded` boolean not null,
  primary key (`tenant`, `call`, `n`),
  key `of_account` (`folded`, `tenant`, `account`)
) engine = InnoDB character set utf8mb4;
