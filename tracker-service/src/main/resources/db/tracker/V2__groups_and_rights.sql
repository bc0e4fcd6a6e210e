alter table world
    add column max_speed double precision check (max_speed > 0),
    -- Its rows in membership and in player_rights, kept here so that a limit costs no count.
    add column memberships integer not null default 0 check (memberships >= 0),
    add column players_with_rights integer not null default 0 check (players_with_rights >= 0);

alter table channel
    alter column radius drop not null,
    -- Set for a channel whose audience is a group. Empty where any group will do.
    add column group_prefix text collate "C",
    add column personal boolean not null default false,
    add column hold_micros integer not null default 4000 check (hold_micros >= 0),
    add column band_edges double precision[] not null default '{}',
    add column band_divisors integer[] not null default '{}',
    add constraint one_audience check ((radius is null) <> (group_prefix is null)),
    add constraint whole_bands check (cardinality(band_edges) = cardinality(band_divisors));

-- A group exists for as long as it has a member.
create table membership (
    world text collate "C" not null references world on delete cascade,
    group_id text collate "C" not null,
    player text collate "C" not null,
    primary key (world, group_id, player)
);

create index membership_by_player on membership (world, player, group_id);

-- The channels that are allowed, by name, since a number may pass to another channel. Null leaves the ticket's list.
create table player_rights (
    world text collate "C" not null references world on delete cascade,
    player text collate "C" not null,
    publish text[],
    listen text[],
    primary key (world, player),
    check (publish is not null or listen is not null)
);

-- Players whose groups or rights have changed lately, so that a world's owner reads only those again.
create table amendment (
    world text collate "C" not null references world on delete cascade,
    player text collate "C" not null,
    world_version bigint not null,
    made_at timestamptz not null default now(),
    primary key (world, player)
);

create index amendment_by_version on amendment (world, world_version);
create index amendment_by_age on amendment (made_at);
